from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.text import character_count
from textlayer.model.document import Document
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Rule
from textlayer.rules.file._stand_in_pages import file_finding

NOTICE_CHARACTERS = 1000  # a notice is a few paragraphs; a flattened form has more to say


def _check_page(page: Page, settings: Settings) -> Iterator[Finding]:
    catalog = page.catalog
    like_a_notice = catalog.page_count == 1 and character_count(page) < NOTICE_CHARACTERS
    # A flattened form often keeps its XFA, and at times the flag. So each needs a second sign.
    flagged = catalog.needs_rendering and (catalog.xfa_only or like_a_notice)
    if flagged or (catalog.dynamic_xfa and like_a_notice):
        yield RULE.finding(Severity.ERROR, "The page is a notice, shown in place of the form.")


def _check_document(document: Document, settings: Settings) -> Iterator[Finding]:
    return file_finding(RULE, document, "The content is an XFA form, which is in no page.")


RULE = Rule(
    name="xfa-placeholder",
    summary="The file is a special kind of form, and its pages hold only a notice.",
    why="The real content is XFA, a kind of XML that few viewers can draw. Extractors give the "
    "notice, and so would OCR.",
    remedy="Open the file in Adobe Acrobat Reader and print it to a new PDF, or ask the sender to.",
    action=Action.REPLACE,
    blame=Blame.FILE,
    topic=Topic.COMPLETE,
    ask_for="a copy made by opening the form in Adobe Acrobat Reader and printing it to PDF",
    check_page=_check_page,
    check_document=_check_document,
)
