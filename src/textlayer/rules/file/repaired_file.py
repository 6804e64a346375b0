from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.document import Document
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.wording import counted
from textlayer.rules._rule import Rule


def _check(document: Document, settings: Settings) -> Iterator[Finding]:
    catalog = document.catalog
    if catalog.uncounted_pages:
        stated = counted(catalog.page_count - catalog.uncounted_pages, "page")
        yield RULE.finding(
            Severity.WARNING,
            f"The file states that it has {stated}, but holds {catalog.page_count:,}. "
            "Many programs leave the rest out.",
        )
    elif catalog.repaired:
        yield RULE.finding(Severity.WARNING, "The file had to be repaired before it could be read.")


RULE = Rule(
    name="repaired-file",
    summary="The file is damaged, though it could be repaired.",
    why="Its index of objects or pages is wrong. Viewers mend that silently, but stricter tools "
    "refuse the file or read a part of it. `qpdf in.pdf out.pdf` mends it.",
    remedy="Save a new copy from a PDF viewer. If pages seem to be missing, ask for the file "
    "again.",
    action=Action.REPLACE,
    blame=Blame.EXTRACTOR,
    ask_for="the file again",
    check_document=_check,
)
