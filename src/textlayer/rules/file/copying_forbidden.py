from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.document import Document
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.rules._rule import Rule


def _check(document: Document, settings: Settings) -> Iterator[Finding]:
    if document.catalog.copying_forbidden:
        yield RULE.finding(Severity.WARNING, "The file's permissions forbid copying its text.")


RULE = Rule(
    name="copying-forbidden",
    summary="The file is marked as not to be copied from.",
    why="The text may be sound, but viewers and extractors that honour the mark refuse to give it.",
    remedy="Ask the sender for a copy without restrictions, or for the owner's password.",
    action=Action.REPLACE,
    blame=Blame.EXTRACTOR,
    ask_for="a copy that allows copying",
    check_document=_check,
)
