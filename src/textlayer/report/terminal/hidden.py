"""Where hidden text is, and what it says."""

from collections.abc import Iterator

from rich.console import Console

from textlayer.model.findings import Finding
from textlayer.model.preflight import Topic
from textlayer.model.report import Report
from textlayer.report.formats import RunFacts
from textlayer.report.plain_words import notable
from textlayer.report.terminal.style import heading, labelled, quoted
from textlayer.rules import rule_texts

MAX_PLACES = 5  # -v and JSON list them all


def print_hidden_text(console: Console, report: Report, run: RunFacts) -> None:
    found = [
        (page.number, finding)
        for page in report.pages
        for finding in notable(page.findings)
        if rule_texts()[finding.rule].topic is Topic.HIDDEN and finding.boxes
    ]
    if not found:
        return
    found.sort(key=lambda place: -place[1].severity.rank)
    shown = found if run.verbose else found[:MAX_PLACES]
    heading(console, "Hidden text")
    console.print(labelled(row for place in shown for row in _rows(*place)))
    if len(shown) < len(found):
        console.print(f"And {len(found) - len(shown):,} more: -v lists them all.")
    if not run.settings.no_content and any(finding.sample is None for _, finding in shown):
        console.print("Words that are covered are quoted only with --quote-redacted.")


def _rows(number: int, finding: Finding) -> Iterator[tuple[str, str]]:
    left, top, _, _ = finding.boxes[0]
    yield f"p. {number}", finding.message
    yield "  starts", f"{left:.0f} pt from the left and {top:.0f} pt from the top"
    if finding.sample:
        yield "  says", quoted(finding.sample)
