from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.shapes.other_evidence import Objection
from textlayer.evidence.shapes.page_shapes import page_shapes
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import (
    by_font,
    glyph_findings,
    severity_of_share,
    share_of_page,
)
from textlayer.rules._rule import Rule

_REASONS = {
    Objection.OWN_TABLES: "the font's own tables name other characters",
    Objection.WIDTHS: "their widths do not suit them",
    Objection.ODD_WORDS: "they do not spell likely words",
}


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    shapes = page_shapes(page)
    doubted = {
        font: judged.objections for font, judged in shapes.fonts.items() if judged.objections
    }
    if doubted:
        affected = page.where(lambda glyph: glyph.font in doubted and not glyph.text.isspace())
        for font, placements in by_font(page, affected & shapes.checked):
            reasons = " and ".join(_REASONS[objection] for objection in doubted[font])
            message = f"The shapes of {{amount}} cannot be read, and {reasons}."
            severity = Severity.WARNING
            if Objection.ODD_WORDS in doubted[font] and len(doubted[font]) > 1:
                severity = severity_of_share(share_of_page(page, placements), settings)
            yield from glyph_findings(RULE, page, placements, severity, message)


RULE = Rule(
    name="doubtful-characters",
    summary="Some text may not copy as what the page shows.",
    why="The font's shapes are too unusual to read, or are not in the file, and other evidence "
    "speaks against its map: the font's own tables, the widths of its letters, or the words that "
    "they spell.",
    remedy="Copy a line and compare it with the page. If they differ, ask for the source file "
    "or run OCR.",
    action=Action.OCR,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
