"""A report as the flat list that CI systems show."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from textlayer.model.findings import Box, Finding, Severity, Verdict
from textlayer.model.page_ranges import consecutive_runs, named_pages
from textlayer.model.report import Report, with_members
from textlayer.report.escaping import visible
from textlayer.report.formats import RunFacts
from textlayer.report.plain_words import headline
from textlayer.rules import rule_texts

NOT_CHECKED = "not-checked"
"""Stands in a rule's place for a file with the verdict `error`."""


@dataclass(frozen=True)
class Entry:
    rule: str
    level: Severity
    """`error` exactly where it makes the run exit with 1 or 2, so that CI never disagrees."""
    message: str
    pages: range = range(0)
    font_id: str | None = None
    boxes: tuple[Box, ...] = ()
    """Those of the first page."""
    member: str = ""
    """The PDF inside a portfolio that it is about."""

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
        replace(entry, member=visible(part.path[len(report.path) + 1 :]))
        for part in with_members(report)
        for entry in _finding_entries(part, run)
    ]
    found.sort(key=lambda entry: (-entry.level.rank, entry.member, entry.pages.start))
    if report.verdict is Verdict.ERROR:
        return [Entry(NOT_CHECKED, Severity.ERROR, visible(headline(report))), *found]
    return found


def repository_path(path: str) -> str:
    """From the working directory, where the file lies under it, and with forward slashes."""
    if "://" in path:
        return path
    absolute, here = Path(os.path.abspath(path)), Path.cwd()  # noqa: PTH100 (links must stay)
    return (absolute.relative_to(here) if absolute.is_relative_to(here) else absolute).as_posix()


def _finding_entries(report: Report, run: RunFacts) -> Iterator[Entry]:
    groups: defaultdict[object, dict[int, list[Finding]]] = defaultdict(dict)
    for number, findings in [(0, report.findings), *((p.number, p.findings) for p in report.pages)]:
        for finding in findings:
            if run.verbose or finding.severity is not Severity.INFO:
                key = finding.rule, finding.font_id, _level(finding, report), number == 0
                groups[key].setdefault(number, []).append(finding)
    for by_page in groups.values():
        for first, last in consecutive_runs(by_page):
            together = [f for number in range(first, last + 1) for f in by_page[number]]
            pages = range(first, last + 1) if first else range(0)
            lead = together[0]
            message = visible(_message(together, len(pages)))
            yield Entry(lead.rule, _level(lead, report), message, pages, lead.font_id, lead.boxes)


def _level(finding: Finding, report: Report) -> Severity:
    held_against = report.verdict in (Verdict.FAIL, Verdict.ERROR)
    if held_against and report.policy.fail_on.fails(finding.severity.verdict):
        return Severity.ERROR
    return Severity.INFO if finding.severity is Severity.INFO else Severity.WARNING


def _message(findings: list[Finding], pages: int) -> str:
    lead, rule = findings[0], rule_texts()[findings[0].rule]
    said = list(dict.fromkeys(finding.message for finding in findings))
    parts = [rule.summary] if pages > 1 and len(said) > 1 else said
    if lead.font:
        parts.append(f"In {lead.font}.")
    if lead.sample:
        parts.append(f'It copies as "{lead.sample}".')
    return " ".join([*parts, rule.remedy])
