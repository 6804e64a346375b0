from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.excerpts import MAX_BOXES, SAMPLE_GLYPHS, enclosing
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._rule import Rule

NOTICEABLE_CHARACTERS = 10  # less is a tick, initials or a default such as "0.00"


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    for is_field, noun in ((True, "filled form field"), (False, "free-text annotation")):
        if texts := [text for text in page.form_texts if text.is_field == is_field]:
            characters = sum(len(text.text) for text in texts)
            yield RULE.finding(
                Severity.WARNING if characters >= NOTICEABLE_CHARACTERS else Severity.INFO,
                f"The page keeps {counted(characters, 'character')} in "
                f"{counted(len(texts), noun)}, which many extractors drop.",
                boxes=tuple(enclosing(np.array([text.box])) for text in texts[:MAX_BOXES]),
                sample=texts[0].text[:SAMPLE_GLYPHS],
            )


RULE = Rule(
    name="form-text",
    summary="Some text is in form fields or typed notes, apart from the page itself.",
    why="MuPDF and Poppler extract it, but pdfminer.six and pypdf do not, so a filled form can "
    "read as a blank one.",
    remedy="Use an extractor that reads fields and annotations, or flatten the file first, for "
    "example with: qpdf --flatten-annotations=all in.pdf out.pdf",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.COMPLETE,
    ask_for=None,
    check_page=_check,
)
