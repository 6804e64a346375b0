from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.excerpts import enclosing
from textlayer.evidence.hidden.text import unseen_text
from textlayer.model.findings import Finding, Severity
from textlayer.model.ocr import Fit
from textlayer.model.page import Page
from textlayer.model.wording import percent
from textlayer.rules._glyph_findings import share_of_page
from textlayer.rules._rule import Rule


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    unseen = unseen_text(page)
    if unseen and (layer := unseen.layer) and layer.reading.fit is Fit.SOUND:
        share = share_of_page(page, layer.placements)
        extent = "The text" if share == 1 else f"Some of the text ({percent(share)})"
        unchecked = "" if layer.reading.letters_checked else " Single letters could not be checked."
        yield RULE.finding(
            Severity.INFO,
            f"{extent} is an OCR layer. A sample of its words matches the picture.{unchecked}",
            boxes=(enclosing(page.placements.boxes[layer.placements]),),
            share=share,
        )


RULE = Rule(
    name="ocr-layer",
    summary="The text was recognised from a picture, and matches it.",
    why="The page shows a picture of its text, and an invisible layer says the words. The layer "
    "is sound as a whole, but OCR can misread a letter or a digit and leave no sign of it.",
    remedy="Extract the text as it is. Check names and numbers that matter against the page.",
    action=None,
    ask_for=None,
    for_a_person="Check names and numbers against the page: its text comes from OCR.",
    check_page=_check,
)
