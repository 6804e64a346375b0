"""Fills the templates. Jinja escapes every value, and the page's policy forbids all loading."""

import os
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.resources import files
from os.path import commonprefix
from pathlib import PurePath

from jinja2 import Environment, PackageLoader, StrictUndefined

from textlayer.decide.advice import Advice, advise
from textlayer.decide.faults import Fault
from textlayer.decide.ocr_command import ocr_caveats
from textlayer.decide.preflight import tasks_for_a_person
from textlayer.model.examples import ILLUSTRATED_FILES, Example
from textlayer.model.findings import Verdict
from textlayer.model.fonts import FontReport
from textlayer.model.page_ranges import named_pages
from textlayer.model.preflight import Topic, Volume
from textlayer.model.report import PageReport, Report, with_members
from textlayer.model.wording import counted, percent
from textlayer.report import preflight_words
from textlayer.report.escaping import as_pasted, visible
from textlayer.report.formats import RunFacts
from textlayer.report.html import wording
from textlayer.report.html.page_map import page_map
from textlayer.report.note import note_on
from textlayer.report.plain_words import step_sentence, with_blame
from textlayer.rules._estimates import is_estimate
from textlayer.rules._rule import Rule
from textlayer.version import __version__

# This many files of each verdict get a section. In a larger batch, those that pass do not.
DETAILED_FILES = 100
MAX_TABLE_ROWS = 40  # of the pages and of the fonts under "Technical details"
MAX_PAGE_FINDINGS = 4  # in one of those rows
FAULTS_IN_OVERVIEW = 3  # in a file's row


@dataclass
class Entry:
    """A file's row in the overview. Only those with a section of their own keep their findings."""

    id: str
    path: str
    short_path: str
    """Without the folders that all of the batch shares."""
    verdict: Verdict
    title: str
    cause: str
    steps: list[str]
    pages: Counter[Verdict]
    faults: list[Rule]
    volume: Volume | None
    report: Report | None
    advice: Advice | None

    @property
    def name(self) -> str:
        return "Standard input" if self.path == "-" else PurePath(self.path).name or self.path


def html_report(reports: Iterable[Report], run: RunFacts) -> Iterator[str]:
    total = preflight_words.Total()
    entries = _entries(_added_up(reports, total))
    counts = Counter(entry.verdict for entry in entries)
    style, script = _asset("report.css"), _asset("report.js")
    yield (
        _environment()
        .get_template("report.html")
        .render(
            entries=entries,
            counts=counts,
            batch_verdict=next((v for v in wording.LABELS if counts[v]), Verdict.ERROR),
            total=total if total.has_counts else None,
            run=run,
            style=style,
            script=script,
            policy=f"default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; "
            f"style-src '{_digest(style)}'; script-src '{_digest(script)}'",
        )
    )


def _added_up(reports: Iterable[Report], total: preflight_words.Total) -> Iterator[Report]:
    for report in reports:
        total.add(report)
        yield from with_members(report)


def _entries(reports: Iterable[Report]) -> list[Entry]:
    entries = []
    seen: Counter[Verdict] = Counter()
    for number, report in enumerate(reports, 1):
        advice = advise(report)
        seen[report.verdict] += 1
        is_detailed = seen[report.verdict] <= DETAILED_FILES
        entries.append(
            Entry(
                f"file-{number}",
                report.path,
                report.path,
                report.verdict,
                advice.headline.title,
                wording.cause(report, advice),
                [step_sentence(step, report) for step in advice.steps],
                Counter(advice.page_verdicts.values()),
                [fault.rule for fault in advice.faults],
                report.preflight.volume if report.preflight else None,
                report if is_detailed else None,
                advice if is_detailed else None,
            )
        )
    shared = commonprefix([entry.path for entry in entries])  # noqa: RUF071 (cut below)
    folders = max(shared.rfind("/"), shared.rfind(os.sep)) + 1
    for entry in entries:
        entry.short_path = entry.path[folders:] or entry.path
        if len(entries) > DETAILED_FILES and entry.verdict is Verdict.PASS:
            entry.report = entry.advice = None
    return entries


def _worst(rows: Sequence[PageReport] | Sequence[FontReport]) -> Sequence[object]:
    """In their own order if all of them fit."""
    if len(rows) <= MAX_TABLE_ROWS:
        return rows
    ranks = list(wording.LABELS)
    return sorted(rows, key=lambda row: ranks.index(row.verdict))[:MAX_TABLE_ROWS]


def _examples(report: Report, fault: Fault) -> list[Example]:
    """The gravest first. Those on pages where the fault was waived or ignored are left out."""
    examples = (
        example
        for example in report.examples
        if example.finding.rule == fault.name and example.page in fault.pages
    )
    return sorted(examples, key=lambda e: (-e.finding.severity.rank, -(e.finding.share or 0)))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        visible=visible,
        as_pasted=as_pasted,
        counted=counted,
        percent=percent,
        grouped="{:,}".format,
        pages=named_pages,
    )
    environment.globals.update(
        DETAILED_FILES=DETAILED_FILES,
        FAULTS_IN_OVERVIEW=FAULTS_IN_OVERVIEW,
        ILLUSTRATED_FILES=ILLUSTRATED_FILES,
        MAX_PAGE_FINDINGS=MAX_PAGE_FINDINGS,
        MAX_TABLE_ROWS=MAX_TABLE_ROWS,
        Topic=Topic,
        examples_of=_examples,
        is_estimate=is_estimate,
        note_on=note_on,
        ocr_caveats=ocr_caveats,
        page_map=page_map,
        preflight_words=preflight_words,
        tasks_for_a_person=tasks_for_a_person,
        version=__version__,
        wording=wording,
        with_blame=with_blame,
        worst=_worst,
    )
    return environment


def _asset(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
