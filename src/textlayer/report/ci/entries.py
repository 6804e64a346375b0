"""A report as the flat list that CI systems show."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from textlayer.decide.advice import advise
from textlayer.decide.faults import Fault, Occurrence
from textlayer.decide.steps import one_remedy
from textlayer.decide.verdicts import ci_level
from textlayer.model.findings import Box, Severity
from textlayer.model.page_ranges import consecutive_runs, named_pages
from textlayer.model.report import Report, files_in, name_inside, own_cause
from textlayer.report.escaping import visible
from textlayer.report.formats import RunFacts

NOT_CHECKED = "not-checked"
"""Stands in a rule's place for a file with the verdict `error`."""


@dataclass(frozen=True)
class Entry:
    rule: str
    level: Severity
    message: str
    pages: range = range(0)
    font_id: str | None = None
    boxes: tuple[Box, ...] = ()
    """Those of the first page."""
    member: str = ""
    """The PDF inside an archive, email or portfolio that it is about."""

    @property
    def place(self) -> str:
        pages = named_pages(self.pages) if self.pages else "whole file"
        return f"attachment {self.member}, {pages}" if self.member else pages

    @property
    def text(self) -> str:
        return f"{self.place}: {self.message}" if self.pages or self.member else self.message


def entries(report: Report, run: RunFacts) -> list[Entry]:
    """The gravest first. Pages in a row with one fault share an entry, as CI systems cap them."""
    found = [
        replace(entry, member=visible(name_inside(report, part.path)))
        for part in files_in(report)
        for entry in (*_error_entries(part), *_finding_entries(part, run))
    ]
    return sorted(
        found, key=lambda e: (e.rule != NOT_CHECKED, -e.level.rank, e.member, e.pages.start)
    )


def repository_path(path: str) -> str:
    """From the working directory, where the file lies under it, and with forward slashes."""
    if "://" in path:
        return path
    absolute, here = Path(os.path.abspath(path)), Path.cwd()  # noqa: PTH100 (links must stay)
    return (absolute.relative_to(here) if absolute.is_relative_to(here) else absolute).as_posix()


def _error_entries(report: Report) -> Iterator[Entry]:
    if own_cause(report):
        yield Entry(NOT_CHECKED, Severity.ERROR, visible(str(advise(report).headline)))


def _finding_entries(report: Report, run: RunFacts) -> Iterator[Entry]:
    advice = advise(report)
    command = report.ocr_command  # it lists every page, so only the first entry gives it
    for fault in (*advice.faults, *advice.notes) if run.verbose else advice.faults:
        for pages, together in _runs(fault, report):
            lead, step = together[0].finding, together[0].step
            message = _message(fault, together, len(pages))
            if command and step and step.command:
                message, command = f"{message} Command: {command}", None
            level = ci_level(lead, report)
            yield Entry(fault.name, level, visible(message), pages, lead.font_id, lead.boxes)


def _runs(fault: Fault, report: Report) -> Iterator[tuple[range, list[Occurrence]]]:
    groups: defaultdict[object, dict[int, list[Occurrence]]] = defaultdict(dict)
    for found in fault.occurrences:
        kind = found.step and found.step.kind
        key = found.finding.font_id, ci_level(found.finding, report), kind, found.page is None
        groups[key].setdefault(found.page or 0, []).append(found)
    for by_page in groups.values():
        for first, last in consecutive_runs(by_page):
            together = [found for number in range(first, last + 1) for found in by_page[number]]
            yield range(first, last + 1) if first else range(0), together


def _message(fault: Fault, together: Sequence[Occurrence], pages: int) -> str:
    lead, step = together[0].finding, together[0].step
    said = list(dict.fromkeys(found.finding.message for found in together))
    parts = [fault.rule.summary] if pages > 1 and len(said) > 1 else said
    if lead.font:
        parts.append(f"In {lead.font}.")
    if lead.sample:
        parts.append(f'It copies as "{lead.sample}".')
    return " ".join([*parts, one_remedy(fault.rule, step)]).rstrip()
