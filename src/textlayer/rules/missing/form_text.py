from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.characters import mask_of
from textlayer.evidence.excerpts import MAX_BOXES, SAMPLE_GLYPHS, enclosing, stretch_boxes
from textlayer.evidence.hidden.wording import text_of
from textlayer.evidence.text import glyph_count, words
from textlayer.model.document import Document
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import Ints
from textlayer.model.page import Page
from textlayer.model.page_ranges import named_pages
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._rule import Rule

# Text that other annotations draw matters from this share of the page. It must have this many
# distinct glyphs, which DRAFT or CONFIDENTIAL has not, however often it is stamped.
STAMPED_SHARE, STAMPED_GLYPHS = 0.2, 15

_TYPED = {"Widget": "filled form field", "FreeText": "free-text annotation"}


def _check_page(page: Page, settings: Settings) -> Iterator[Finding]:
    """Only a note: MuPDF gives this text, so the page says what it shows."""
    for subtype, noun in _TYPED.items():
        if texts := [each for each in page.annotations if each.subtype == subtype and each.text]:
            amount = counted(sum(len(text.text) for text in texts), "character")
            yield RULE.finding(
                Severity.INFO,
                f"The page keeps {amount} in {counted(len(texts), noun)}.",
                boxes=tuple(enclosing(np.array(text.boxes)) for text in texts[:MAX_BOXES]),
                sample=texts[0].text[:SAMPLE_GLYPHS],
            )
    if len(rows := _stamped(page)):
        yield RULE.finding(
            Severity.INFO,
            f"The page keeps {counted(len(rows), 'character')} in stamps or other annotations.",
            boxes=stretch_boxes(page, rows),
            sample=text_of(page, mask_of(page, rows[:SAMPLE_GLYPHS])),
            share=round(len(rows) / glyph_count(page), 4),
        )


def _stamped(page: Page) -> Ints:
    """The placements that stamps and watermarks draw, if they are much of the page's text."""
    # A typed note can draw text without having any contents.
    orders = [
        each.orders for each in page.annotations if each.subtype != "Widget" and not each.text
    ]
    if not (orders and len(page.placements)):
        return np.empty(0, np.intp)
    bounds = np.array([(each.start, each.stop) for each in orders]).ravel()
    stamped = bounds.searchsorted(page.runs.order, side="right") % 2 == 1
    rows = np.flatnonzero(stamped[page.placements.run] & words(page).inked)
    varied = len(np.unique(page.placements.glyph[rows])) >= STAMPED_GLYPHS
    return rows if varied and len(rows) >= STAMPED_SHARE * glyph_count(page) else rows[:0]


def _check_document(document: Document, settings: Settings) -> Iterator[Finding]:
    """The choice of extractor, like flattening, is made once for the file."""
    if numbers := document.pages_with(RULE.name):
        pages = named_pages(numbers)
        message = f"Text on {pages} is in form fields or annotations, which many extractors drop."
        yield RULE.finding(Severity.WARNING, message)


RULE = Rule(
    name="form-text",
    summary="Some text is in form fields, typed notes or stamps, apart from the page itself.",
    why="MuPDF and Poppler extract it, but pdfminer.six and pypdf do not, so a filled form can "
    "read as a blank one.",
    remedy="Use an extractor that reads fields and annotations, or flatten the file first, for "
    "example with `qpdf --flatten-annotations=all in.pdf out.pdf`.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.COMPLETE,
    ask_for=None,
    check_page=_check_page,
    check_document=_check_document,
)
