"""Holds a run against its baseline: names the entries that no longer apply, or writes it anew."""

import os
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from textlayer.cli import output_file
from textlayer.config.baseline import WHOLE_FILE, Baseline, Entry, baseline_text
from textlayer.inputs.sources import STDIN
from textlayer.inputs.urls import is_url
from textlayer.model.errors import UsageError
from textlayer.model.findings import Severity
from textlayer.model.members import SEPARATOR
from textlayer.model.page_ranges import format_pages
from textlayer.model.report import Report, files_in, own_cause
from textlayer.model.wording import counted
from textlayer.report.escaping import visible
from textlayer.report.names import MOST_NAMES, Names

# A PDF inside another file goes by the start of its hash: its name is part of that file's content.
MEMBER_DIGITS = 12
_MEMBER = re.compile(rf"{SEPARATOR}[0-9a-f]{{{MEMBER_DIGITS}}}$")


class BaselineRun:
    def __init__(self, baseline: Baseline, verbose: bool) -> None:
        """It reads the baseline, so that a slip in it stops the run before that has begun."""
        self._baseline = baseline
        self._most_names = sys.maxsize if verbose else MOST_NAMES
        self._folder = Path(os.path.abspath(baseline.path)).parent  # noqa: PTH100 (links stay)
        if baseline.is_recording:
            output_file.refuse_protected(baseline.path, "--write-baseline")
            if not self._folder.is_dir():
                raise UsageError(f"cannot write {baseline.path}: its folder does not exist")
        with output_file.writing(baseline.path):
            self._old = baseline.entries
        self._old_hashes = {entry.sha256 for entry in self._old.values()}
        self._new: dict[str, Entry] = {}
        self._checked_paths: set[str] = set()
        self._rules_found: dict[str, set[str] | None] = {}
        """For each old hash that was met. None if the file was not checked in full."""

    def add(self, report: Report) -> None:
        path = self._relative(report.path)
        if not report.error:
            self._checked_paths.add(path)
        for part in files_in(report):
            if not part.sha256:
                continue
            is_whole = not (part.partial or own_cause(part))
            if part.sha256 in self._old_hashes:
                self._rules_found[part.sha256] = _accepted_rules(part) if is_whole else None
            if self._baseline.is_recording and is_whole:
                faults = _recorded(part, Severity.ERROR), _recorded(part, Severity.WARNING)
                member = "" if part is report else SEPARATOR + part.sha256[:MEMBER_DIGITS]
                if any(faults):
                    self._new[path + member] = Entry(part.sha256, *faults)

    def finish(self) -> str:
        """What there is to tell, if anything."""
        if self._baseline.is_recording:
            return self._write()
        stale = Names(self._most_names)
        stale.add(self._stale_entries())
        if not stale:
            return ""
        return f"No longer needed in the baseline: {stale}. --write-baseline tidies it."

    def _write(self) -> str:
        """A run on some of the files leaves the entries of the others."""
        kept = {name: entry for name, entry in self._old.items() if not self._lapse(name)}
        entries = kept | self._new
        path = self._baseline.path
        with output_file.whole_file(path) as file, output_file.writing(path):
            file.write(baseline_text(entries).encode())
        return f"Wrote the faults of {counted(len(entries), 'file')} to {visible(str(path))}."

    def _stale_entries(self) -> Iterator[str]:
        for name, entry in self._old.items():
            if entry.sha256 not in self._rules_found:
                if lapse := self._lapse(name):
                    yield f"{name} ({lapse})"
            elif (found := self._rules_found[entry.sha256]) is not None:
                rules = {*entry.pages_by_rule, *entry.warned_pages_by_rule}
                yield from (f"{name} (no {rule})" for rule in sorted(rules - found))

    def _lapse(self, name: str) -> str | None:
        """Why the entry's file is not there, if this run did not meet its hash."""
        path = _MEMBER.sub("", name)
        if path in self._checked_paths:
            return "changed"
        can_look = not (path == STDIN or is_url(path) or "\\" in path)  # the last is an escape
        forms = (unicodedata.normalize(form, path) for form in ("NFC", "NFD"))
        if can_look and not any(os.path.lexists(self._folder / form) for form in forms):
            return "gone"
        return None

    def _relative(self, path: str) -> str:
        """From the baseline's folder, and the same on every system."""
        if not (path == STDIN or is_url(path)):
            with suppress(ValueError):  # it is on another drive
                path = Path(os.path.relpath(path, self._folder)).as_posix()
        return visible(unicodedata.normalize("NFC", path))


def _accepted_rules(report: Report) -> set[str]:
    on_pages = (finding for page in report.pages for finding in page.accepted)
    return {finding.rule for finding in (*report.accepted, *on_pages)}


def _recorded(report: Report, severity: Severity) -> dict[str, str]:
    pages: defaultdict[str, list[int]] = defaultdict(list)
    for finding in report.policy.waived:
        if finding.in_baseline and finding.severity is severity:
            pages[finding.rule].append(finding.page or 0)
    return {
        rule: format_pages(numbers) if all(numbers) else WHOLE_FILE
        for rule, numbers in pages.items()
    }
