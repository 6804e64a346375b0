from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.document import Document
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Rule

# Dividers, blank backs and short files stay well under both.
MIN_BLANK_PAGES = 10
MIN_BLANK_SHARE = 0.9


def _check(document: Document, settings: Settings) -> Iterator[Finding]:
    blank = len(document.pages_with("blank-page"))
    share = blank / document.catalog.page_count
    sparse = document.density.mean_characters < document.density.floor
    if sparse and blank >= MIN_BLANK_PAGES and share >= MIN_BLANK_SHARE:
        message = f"{blank:,} of the {document.catalog.page_count:,} pages show nothing at all."
        yield RULE.finding(
            Severity.ERROR, message, value=round(share, 4), threshold=MIN_BLANK_SHARE
        )


RULE = Rule(
    name="mostly-blank",
    summary="Nearly all of the file's pages are blank.",
    why="A long file that yields only a title has lost its content, usually in a failed export.",
    remedy="Ask for the file again. OCR cannot help, since the pages show nothing.",
    action=Action.REPLACE,
    blame=Blame.FILE,
    topic=Topic.COMPLETE,
    ask_for="the file again, saved afresh from the original",
    check_document=_check,
)
