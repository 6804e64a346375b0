"""A sheet for quoting: a row for each file, then the total."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, fields

from textlayer.decide.advice import advise
from textlayer.model.findings import Verdict
from textlayer.model.page_ranges import format_pages
from textlayer.model.preflight import Topic, Volume
from textlayer.model.report import Report, files_in
from textlayer.report.escaping import visible
from textlayer.report.formats import RunFacts
from textlayer.report.plain_words import step_sentence
from textlayer.report.preflight_words import Total

_BOM = "\ufeff"  # without it, Excel reads the file in the system's old code page
# Where a cell starts, or would for a spreadsheet that splits on semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")

COLUMNS = (
    "file",
    "verdict",
    "pages",
    "total_words",
    "total_characters",
    *(field.name for field in fields(Volume)),
    "scripts",
    "ocr_pages",
    "failing_pages",
    *(str(topic) for topic in Topic if topic is not Topic.OTHER),
    "problems",
    "summary",
    "steps",
)


def csv_sheet(reports: Iterable[Report], run: RunFacts) -> Iterator[str]:
    yield _BOM + _line(
        {name: name.replace("_", " ").capitalize().replace("Ocr", "OCR") for name in COLUMNS}
    )
    total, verdicts = Total(), set()
    for report in reports:
        yield from (_line(_row(part)) for part in files_in(report))
        total.add(report)
        verdicts.add(report.verdict)
    last = {"file": "Total", "verdict": Verdict.worst(verdicts), "pages": total.pages}
    if total.has_counts:
        last |= _counts(total.volume) | {"summary": total.shortfall}
    yield _line(last)


def _row(report: Report) -> dict[str, object]:
    advice = advise(report)
    row: dict[str, object] = {
        "file": report.path,
        "verdict": report.verdict,
        "pages": len(report.pages) or "",
        "failing_pages": _as_text(format_pages(advice.failed_pages)),
        "problems": " ".join(fault.rule.in_plain_words for fault in advice.faults),
        "summary": str(advice.headline),
        "steps": " ".join(step_sentence(step, report) for step in advice.steps),
    }
    if preflight := report.preflight:
        row |= _counts(preflight.volume)
        row |= {"scripts": ", ".join(preflight.scripts), "ocr_pages": _as_text(preflight.ocr_pages)}
        row |= {item.topic: item.answer for item in preflight.checklist}
    return row


def _counts(volume: Volume) -> dict[str, object]:
    shown = {"total_words": volume.shown_words, "total_characters": volume.shown_characters}
    return {**shown, **asdict(volume)}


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
