"""GitHub Actions: an annotation for each fault, and a summary on the run's page."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from textlayer.model.errors import UsageError
from textlayer.model.findings import Severity, Verdict
from textlayer.model.report import Report
from textlayer.report.ci.entries import Entry, entries, repository_path
from textlayer.report.escaping import visible
from textlayer.report.formats import RunFacts

# GitHub drops a step's summary altogether if it is over 1 MiB.
MOST_SUMMARY_BYTES = 200_000
MOST_ENTRIES_A_FILE = 10
_COMMANDS = {Severity.INFO: "notice", Severity.WARNING: "warning", Severity.ERROR: "error"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def github(reports: Iterable[Report], run: RunFacts) -> Iterator[str]:
    # Each verdict has its own room, so that warnings never crowd out a failure.
    sections = {Verdict.ERROR: bytearray(), Verdict.FAIL: bytearray(), Verdict.WARN: bytearray()}
    left_out = 0
    for report in reports:
        found = entries(report, run)
        path = visible(repository_path(report.path))
        for entry in found:
            place = f"file={path.translate(_IN_PROPERTY)},line=1,title={entry.rule}"
            # The log shows the message alone, so that names the file too.
            message = f"{path}: {entry.text}".translate(_IN_MESSAGE)
            yield f"::{_COMMANDS[entry.level]} {place}::{message}\n"
        if (section := sections.get(report.verdict)) is not None:
            if len(section) < MOST_SUMMARY_BYTES:
                section += _file_summary(path, report.verdict, found).encode()
            else:
                left_out += 1
    outcome = " ".join([run.summary.outcome_sentence(), *run.summary.exceptions()])
    config = visible(run.settings.policy.config or "")
    yield f"textlayer: {outcome}{f' Config: {config}' if config else ''}\n"
    head = f"## textlayer\n\n{outcome}{f' Config: {_code(config)}' if config else ''}\n\n"
    tail = f"\n{left_out:,} more files are listed in the log.\n" if left_out else ""
    _append_summary(b"".join([head.encode(), *sections.values(), tail.encode(), b"\n"]))


def _file_summary(path: str, verdict: Verdict, found: list[Entry]) -> str:
    lines = [f"- **{verdict.upper()}** {_code(path)}"]
    lines += [f"  - `{e.rule}` {_plain(e.text)}" for e in found[:MOST_ENTRIES_A_FILE]]
    if len(found) > MOST_ENTRIES_A_FILE:
        lines.append(f"  - and {len(found) - MOST_ENTRIES_A_FILE:,} more")
    return "\n".join(lines) + "\n"


def _code(text: str) -> str:
    """Nothing in a code span becomes markup, a link or a mention."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


def _plain(text: str) -> str:
    is_prose = re.fullmatch(r"[A-Za-z0-9 ,;%()'+=/-]*([.:]( [A-Za-z0-9 ,;%()'+=/-]*|$))*", text)
    return text if is_prose else _code(text)


def _append_summary(markdown: bytes) -> None:
    if name := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(name).open("ab") as file:
                file.write(markdown)
        except OSError as error:
            raise UsageError(f"cannot write the step summary {name}: {error.strerror}") from None
