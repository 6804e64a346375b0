import re
from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.characters import uses
from textlayer.evidence.encoding.actual_text import both_readings, repairs
from textlayer.evidence.encoding.right_to_left import LETTER, has_right_to_left
from textlayer.evidence.excerpts import excerpt
from textlayer.evidence.text import touching
from textlayer.model.document import Document
from textlayer.model.findings import Blame, Finding, Severity
from textlayer.model.fonts import FontReport, Route, ToUnicode
from textlayer.model.page import Page
from textlayer.rules._glyph_findings import page_finding, share_of_page
from textlayer.rules._rule import Rule

_COMPOSITE = ("CIDFontType0", "CIDFontType2")
_UNCHECKED_ORDER = (("\u0700", "\u074f"), ("\u0780", "\u07ff"))
MIN_RIGHT_TO_LEFT = 10  # letters; fewer are symbols in a formula
NOTICEABLE_MARKS = 3  # fewer lost marks, outside numbers, change no meaning


def _construct(font: FontReport) -> str | None:
    if font.encoding == "embedded CMap":
        return "a CMap of its own"
    if font.type in _COMPOSITE and font.to_unicode is not ToUnicode.COMPLETE:
        if not font.encoding.startswith("Identity"):
            return "a predefined CMap"
        if Route.CJK_COLLECTION in font.routes:
            return "the table of an Adobe CJK collection"
    return None


def _check_document(document: Document, settings: Settings) -> Iterator[Finding]:
    for font in document.fonts:
        if construct := _construct(font):
            message = f"The font is read through {construct}, which some extractors cannot do."
            yield RULE.finding(Severity.INFO, message, font=font.name, font_id=font.id)


def _repair_findings(page: Page) -> Iterator[Finding]:
    if not (found := list(repairs(page))):
        return
    restored = "".join(marks for _, marks in found)
    spans = [span for span, marks in found if marks or not restored]
    affected, honoured, ignored = both_readings(page, spans)
    beside_digit = np.logical_or(*touching(page, page.where_text(str.isdecimal)))
    matters = len(restored) >= NOTICEABLE_MARKS or any(map(str.isdecimal, restored))
    matters |= bool(restored and (affected & beside_digit).any())
    what = "Digits or punctuation" if restored else "Some letters"
    message = f"{what} are right only in extractors that honour ActualText: {{amount}}."
    quoted = excerpt(page, affected, says=ignored, shows=honoured)
    severity = Severity.WARNING if matters else Severity.INFO
    yield page_finding(RULE, page, affected, severity, message, quoted)


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if page.actual_texts:
        yield from _repair_findings(page)
    if any(uses(page, *block) for block in _UNCHECKED_ORDER):
        message = "The page has Syriac, Thaana or N'Ko, whose reading order is not checked."
        yield RULE.finding(Severity.INFO, message)
    if has_right_to_left(page):
        letters = page.where_text(re.compile(LETTER).match)
        if letters.sum() >= MIN_RIGHT_TO_LEFT:
            message = (
                "The page has right-to-left text. Some extractors give it backwards, and most "
                "misplace the numbers and punctuation within it."
            )
            yield RULE.finding(Severity.INFO, message, share=share_of_page(page, letters))


RULE = Rule(
    name="extractor-dependent",
    summary="The text is sound, but only some extractors can read it.",
    why="The file relies on something that not every library implements: a CJK character "
    "table, a CMap of its own, putting right-to-left text in reading order, or ActualText that "
    "repairs a font's map. pdfminer.six, pdfplumber and pypdf ignore ActualText.",
    remedy="If your extractor gives nonsense here, try another, such as PyMuPDF or pdftotext, "
    "before you turn to OCR.",
    action=None,
    blame=Blame.EXTRACTOR,
    ask_for=None,
    check_page=_check,
    check_document=_check_document,
)
