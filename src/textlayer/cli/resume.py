"""Takes up a jsonl output where an interrupted run left it."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import cast

from textlayer.cli.output_file import unfinished, writing
from textlayer.config.settings import Settings
from textlayer.inputs.sources import STDIN, Input
from textlayer.model.errors import UsageError
from textlayer.model.findings import Verdict
from textlayer.model.report import SCHEMA_VERSION, Report

_OPENING = f'{{"schema":{SCHEMA_VERSION},'.encode()


def earlier_reports(output: Path, settings: Settings) -> Iterator[Report]:
    """Yields what was reported, then leaves just those lines in the unfinished file.

    They may be under the output's own name, if the run finished or wrote to stdout.
    """
    draft = unfinished(output)
    source = draft if draft.exists() else output
    if not source.is_file():
        return
    with writing(output):
        whole = 0
        with source.open("rb") as file:
            for number, line in enumerate(file, 1):
                start = line.rstrip(b"\0")[: len(_OPENING)]  # a power cut can leave zeros
                if not line.endswith(b"\n") and _OPENING.startswith(start):
                    break
                yield _report(line, f"line {number:,} of {source}", settings)
                whole += len(line)
        source.resolve().replace(draft)
        os.truncate(draft, whole)


def not_yet_reported(inputs: Iterator[Input], reported: Counter[str]) -> Iterator[Input]:
    for source in inputs:
        if reported[source.path] and source.path != STDIN:
            reported[source.path] -= 1
        else:
            yield source


def _report(line: bytes, place: str, settings: Settings) -> Report:
    """It has the attributes of a report, which is all that a summary needs."""
    try:
        report = json.loads(line, object_hook=lambda fields: SimpleNamespace(**fields))
        report.verdict = Verdict(report.verdict)
        then = report.policy
        applied = (report.schema, then.config, then.profile, then.fail_on, then.tolerated_share)
    except (ValueError, AttributeError):
        raise UsageError(f"cannot resume: {place} is not a jsonl report from textlayer") from None
    now = settings.policy
    if applied != (SCHEMA_VERSION, now.config, settings.profile, now.fail_on, now.tolerated_share):
        raise UsageError(f"cannot resume: {place} was written under other settings")
    return cast(Report, report)
