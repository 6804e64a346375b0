import re
from collections.abc import Iterator
from dataclasses import replace

from textlayer.config.settings import Settings
from textlayer.evidence.excerpts import SAMPLE_GLYPHS
from textlayer.evidence.right_to_left import (
    WORD,
    backward_lines,
    has_right_to_left,
    misplaced_stops,
    placements_of,
)
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import glyph_findings, severity_of_share, share_of_page
from textlayer.rules._rule import Rule

MIN_DISORDERED_LINES = 2


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if not has_right_to_left(page):
        return
    if lines := backward_lines(page):
        affected = placements_of(page, re.findall(WORD, " ".join(lines)))
        severity = severity_of_share(share_of_page(page, affected), settings)
        message = "Right-to-left words are spelt backwards in {amount}."
    elif len(lines := misplaced_stops(page)) >= MIN_DISORDERED_LINES:
        affected = placements_of(page, re.findall(WORD, " ".join(lines)))
        severity = Severity.WARNING
        message = "Words are spelt right, but punctuation or phrases are out of order in {amount}."
    else:
        return
    for finding in glyph_findings(RULE, page, affected, severity, message):
        yield replace(finding, sample=max(lines, key=len).strip()[:SAMPLE_GLYPHS])


RULE = Rule(
    name="reversed-text",
    summary="Arabic or Hebrew copies backwards or out of order.",
    why="Extractors work out the order of right-to-left text from where it is drawn. Here that "
    "gives words spelt from their last letter, or puts punctuation and phrases in the wrong place.",
    remedy="For backward words, use an extractor that keeps the drawing order, such as "
    "pdfminer.six; reversing each line yourself turns numbers round too. For punctuation and "
    "phrases, try another extractor and proofread. The source file avoids both.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.READING_ORDER,
    check_page=_check,
)
