"""A run's files as the report lists them."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from os.path import commonprefix

from textlayer.decide.advice import Advice, advise
from textlayer.model.errors import ErrorCode
from textlayer.model.findings import Verdict
from textlayer.model.preflight import Volume
from textlayer.model.report import Report, is_wrapper, name_inside, own_cause
from textlayer.report.html import wording
from textlayer.report.job_total import Total
from textlayer.report.names import Names
from textlayer.report.note import Letter, note_on
from textlayer.report.plain_words import named_parts, step_sentence
from textlayer.rules._rule import Rule

# This many files of each verdict get a section. In a larger batch, those that pass do not.
DETAILED_FILES = 100


@dataclass
class Entry:
    """A file's row in the overview. Only those with a section of their own keep their findings."""

    id: str
    place: tuple[int, int]
    """The number of the file that was given, and of this one within it. Both count from 1."""
    path: str
    names: list[str]
    """Its own, then those of the archives or emails that hold it, from the inside out."""
    output: str | None
    """From `verify`: the converter's file."""
    verdict: Verdict
    error_code: ErrorCode | None
    title: str
    cause: str
    steps: list[str]
    pages: Counter[Verdict]
    faults: list[Rule]
    volume: Volume | None
    report: Report | None
    advice: Advice | None
    note: str | None
    viewer: str | None = None
    """From `serve`: the address under which its pages can be viewed."""


class Listing:
    def __init__(self, reports: Iterable[Report]) -> None:
        self.entries: list[Entry] = []
        self.counts: Counter[Verdict] = Counter()
        self.total = Total()
        self.letter = Letter()
        self.other_files = Names()
        self.is_of_outputs = False
        for given, report in enumerate(reports, 1):
            self.total.add(report)
            self.is_of_outputs |= report.conversion is not None
            for inner, (part, names) in enumerate(named_parts(report), 1):
                self.other_files.add(name_inside(report, path) for path in part.other_files)
                if not is_wrapper(part):
                    self._add(part, report, (given, inner), names)
        shared = commonprefix([e.names[-1] for e in self.entries])  # noqa: RUF071 (cut below)
        folders = max(shared.rfind("/"), shared.rfind(os.sep)) + 1
        for entry in self.entries:
            path = entry.names[-1]
            entry.names[-1] = "Standard input" if path == "-" else path[folders:] or path
            if len(self.entries) > DETAILED_FILES and entry.verdict is Verdict.PASS:
                entry.report = entry.advice = None

    @property
    def verdict(self) -> Verdict:
        return next((verdict for verdict in wording.LABELS if self.counts[verdict]), Verdict.ERROR)

    def _add(self, report: Report, sent: Report, place: tuple[int, int], names: list[str]) -> None:
        advice = advise(report)
        self.letter.add(report, advice, sent, names)
        self.counts[report.verdict] += 1
        is_detailed = self.counts[report.verdict] <= DETAILED_FILES
        entry = Entry(
            id=entry_id(*place),
            place=place,
            path=report.path,
            names=names,
            output=report.conversion.output if report.conversion else None,
            verdict=report.verdict,
            error_code=cause.code if (cause := own_cause(report)) else None,
            title=advice.headline.title,
            cause=wording.cause(report, advice),
            steps=[step_sentence(step, report) for step in advice.steps],
            pages=Counter(advice.page_verdicts.values()),
            faults=[fault.rule for fault in advice.faults],
            volume=report.preflight.volume if report.preflight else None,
            report=report if is_detailed else None,
            advice=advice if is_detailed else None,
            note=note_on(report, advice, names) if is_detailed else None,
        )
        self.entries.append(entry)


def entry_id(given: int, inner: int) -> str:
    return f"file-{given}" if inner == 1 else f"file-{given}-{inner}"
