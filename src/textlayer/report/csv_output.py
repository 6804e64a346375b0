"""A sheet for quoting: a row for each file, then the total."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict

from textlayer.decide.advice import Advice, advise
from textlayer.decide.preflight import is_undercounted
from textlayer.model.findings import Verdict
from textlayer.model.page_ranges import format_pages
from textlayer.model.preflight import Topic, Volume
from textlayer.model.report import Report, files_in, with_members
from textlayer.report.escaping import visible
from textlayer.report.formats import RunFacts
from textlayer.report.job_total import Total
from textlayer.report.plain_words import error_sentence, step_sentence

_BOM = "\ufeff"  # without it, Excel reads the file in the system's old code page
# Where a cell starts, or would for a spreadsheet that splits on semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")

_NOT_COUNTED = "not counted"

COLUMNS = (
    "file",
    "verdict",
    "pages",
    "total_words",
    "total_characters",
    *(
        f"{trust}_{unit}"
        for trust in ("trusted", "suspect", "hidden", "estimated")
        for unit in ("words", "characters")
    ),
    "scripts",
    "ocr_pages",
    "failing_pages",
    *(str(topic) for topic in Topic if topic is not Topic.OTHER),
    "problems",
    "summary",
    "steps",
    "characters_with_spaces",
    "characters_without_spaces",
    "count",
    "same_as",
)


def csv_sheet(reports: Iterable[Report], run: RunFacts) -> Iterator[str]:
    yield _BOM + _line(
        {name: name.replace("_", " ").capitalize().replace("Ocr", "OCR") for name in COLUMNS}
    )
    total, verdicts = Total(), set()
    for report in reports:
        yield from (_line(_row(part)) for part in files_in(report))
        for path in (path for part in with_members(report) for path in part.other_files):
            yield _line({"file": path, "summary": "It is not a PDF.", "count": _NOT_COUNTED})
        total.add(report)
        verdicts.add(report.verdict)
    is_short = bool(total.uncounted)
    if total.copies:
        first = {"file": "Total without identical files", "pages": total.pages_without_copies}
        yield _line(first | _counts(total.volume_without_copies, is_short))
    last: dict[str, object] = {"file": "Total", "verdict": Verdict.worst(verdicts)}
    if total.has_counts:
        last |= _counts(total.volume, is_short) | {"pages": total.pages, "summary": total.shortfall}
    yield _line(last)


def _row(report: Report) -> dict[str, object]:
    advice = advise(report)
    row: dict[str, object] = {
        "file": report.path,
        "verdict": report.verdict,
        "pages": len(report.pages) or "",
        "failing_pages": _as_text(format_pages(advice.failed_pages)),
        "problems": " ".join(fault.rule.in_plain_words for fault in advice.faults),
        "summary": _summary(report, advice),
        "steps": _steps(report, advice),
        "count": "" if report.conversion else _NOT_COUNTED,
        "same_as": report.duplicate_of or "",
    }
    if preflight := report.preflight:
        row |= _counts(preflight.volume, is_undercounted(report))
        row |= {"scripts": ", ".join(preflight.scripts), "ocr_pages": _as_text(preflight.ocr_pages)}
        row |= {item.topic: item.answer for item in preflight.checklist}
    return row


def _summary(report: Report, advice: Advice) -> str:
    if report.verdict is Verdict.ERROR and report.error:
        return f"{advice.headline.title}. {error_sentence(report)}"
    return str(advice.headline)


def _steps(report: Report, advice: Advice) -> str:
    """The command comes last, so that it can be copied up to the end of the cell."""
    sentences = [step_sentence(step, report) for step in advice.steps]
    commands = [f"OCR command: {step.command}" for step in advice.steps if step.command]
    return " ".join(sentences + commands)


def _counts(volume: Volume, is_short: bool) -> dict[str, object]:
    """The figures stay plain numbers, to be added up, so a column of its own qualifies them."""
    marks = ["estimate"] * volume.is_estimate + ["too low"] * is_short
    shown = {"total_words": volume.shown_words, "total_characters": volume.shown_characters}
    return {**shown, **asdict(volume), "count": ", ".join(marks) or "exact"}


def _as_text(pages: str) -> str:
    """A spreadsheet would take a bare 1-3 for a date, and 1,200 for one number."""
    return pages and f"p. {pages}"


def _line(row: Mapping[str, object]) -> str:
    cells = (row.get(column, "") for column in COLUMNS)
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(
        _FORMULA.sub(r"\1'", visible(cell)) if isinstance(cell, str) else cell for cell in cells
    )
    return line.getvalue()
