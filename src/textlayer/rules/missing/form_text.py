from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.excerpts import MAX_BOXES, SAMPLE_GLYPHS, enclosing
from textlayer.model.document import Document
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.page_ranges import named_pages
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._rule import Rule


def _check_page(page: Page, settings: Settings) -> Iterator[Finding]:
    """Only a note: MuPDF gives this text, so the page says what it shows."""
    for subtype, noun in (("Widget", "filled form field"), ("FreeText", "free-text annotation")):
        if texts := [each for each in page.annotations if each.subtype == subtype and each.text]:
            amount = counted(sum(len(text.text) for text in texts), "character")
            yield RULE.finding(
                Severity.INFO,
                f"The page keeps {amount} in {counted(len(texts), noun)}.",
                boxes=tuple(enclosing(np.array(text.boxes)) for text in texts[:MAX_BOXES]),
                sample=texts[0].text[:SAMPLE_GLYPHS],
            )


def _check_document(document: Document, settings: Settings) -> Iterator[Finding]:
    """The choice of extractor, like flattening, is made once for the file."""
    if numbers := document.pages_with(RULE.name):
        pages = named_pages(numbers)
        message = f"Text on {pages} is in form fields or typed notes, which many extractors drop."
        yield RULE.finding(Severity.WARNING, message)


RULE = Rule(
    name="form-text",
    summary="Some text is in form fields or typed notes, apart from the page itself.",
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
