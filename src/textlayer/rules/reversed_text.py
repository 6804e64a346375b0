import re
from collections.abc import Iterator
from dataclasses import replace

from textlayer.config.settings import Settings
from textlayer.evidence.excerpts import SAMPLE_GLYPHS
from textlayer.evidence.right_to_left import WORD, backward_lines, has_right_to_left, placements_of
from textlayer.model.findings import Action, Blame, Finding
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import glyph_findings, severity_of_share, share_of_page
from textlayer.rules._rule import Rule


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if not (has_right_to_left(page) and (lines := backward_lines(page))):
        return
    affected = placements_of(page, re.findall(WORD, " ".join(lines)))
    severity = severity_of_share(share_of_page(page, affected), settings)
    message = "Right-to-left words are spelt backwards in {amount}."
    for finding in glyph_findings(RULE, page, affected, severity, message):
        yield replace(finding, sample=max(lines, key=len).strip()[:SAMPLE_GLYPHS])


RULE = Rule(
    name="reversed-text",
    summary="Arabic or Hebrew words copy backwards.",
    why="Extractors work out the order of right-to-left letters from where they are drawn. "
    "Here that gives words that begin with letters which can only end one.",
    remedy="Use an extractor that keeps the drawing order, such as pdfminer.six, or ask for a new "
    "export. Reversing each line mends the words but turns numbers round, so leave those alone.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.READING_ORDER,
    check_page=_check,
)
