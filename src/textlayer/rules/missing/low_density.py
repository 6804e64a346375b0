from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.text import PARAGRAPH_CHARACTERS
from textlayer.model.document import Document
from textlayer.model.findings import Finding, Severity
from textlayer.model.wording import counted
from textlayer.rules._rule import Rule


def _check(document: Document, settings: Settings) -> Iterator[Finding]:
    density = document.density
    if density.mean_characters < density.floor:
        yield RULE.finding(
            Severity.INFO,
            f"The pages yield {density.mean_characters:g} characters on average, "
            f"under the floor of {density.floor:g}.",
            value=density.mean_characters,
            threshold=density.floor,
        )
    if density.paragraphs < density.expected_paragraphs:
        yield RULE.finding(
            Severity.INFO,
            f"The file yields {counted(density.paragraphs, 'paragraph')} of over "
            f"{PARAGRAPH_CHARACTERS} characters, where {density.expected_paragraphs} are expected.",
            value=density.paragraphs,
            threshold=density.expected_paragraphs,
        )


RULE = Rule(
    name="low-density",
    summary="The file yields little text for its length.",
    why="A scan yields little text, but so does a picture book or a one-line letter. Low density "
    "is a reason to look at what the pages show, which the page checks do.",
    remedy="Go by the verdicts of the pages. If they pass, the file says all that it shows.",
    action=None,
    check_document=_check,
)
