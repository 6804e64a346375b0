from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.text import character_count
from textlayer.model.document import Document
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._rule import Rule
from textlayer.rules.file._stand_in_pages import file_finding


def _check_page(page: Page, settings: Settings) -> Iterator[Finding]:
    if page.catalog.portfolio:
        # A cover with live text says what it shows. A pictured one must not be sent to OCR.
        severity = Severity.INFO if character_count(page) else Severity.ERROR
        yield RULE.finding(
            severity, "The page is only the cover sheet of a portfolio.", action=RULE.action
        )


def _check_document(document: Document, settings: Settings) -> Iterator[Finding]:
    members = counted(len(document.catalog.inventory.embedded_files), "attached file")
    return file_finding(RULE, document, f"The content is in {members}.")


RULE = Rule(
    name="portfolio",
    summary="The file is a bundle of other files, and its pages are only a cover sheet.",
    why="Extractors give the cover sheet and none of the documents, and so would OCR. The PDFs "
    "inside are checked too, and reported as the file's members. `pdfdetach -saveall` saves "
    "them all.",
    remedy="Save the files inside it from a PDF viewer, and use those.",
    action=Action.REPLACE,
    blame=Blame.FILE,
    topic=Topic.COMPLETE,
    ask_for="the files inside it separately",
    check_page=_check_page,
    check_document=_check_document,
)
