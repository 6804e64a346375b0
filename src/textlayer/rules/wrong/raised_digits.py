from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.excerpts import changing, excerpt
from textlayer.evidence.raised_text import raised_digits
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import page_finding
from textlayer.rules._rule import Rule


def _as_superscript(piece: str) -> str:
    return "".join("⁰¹²³⁴⁵⁶⁷⁸⁹"[int(c)] if c.isdecimal() else c for c in piece)


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if (raised := raised_digits(page)) is not None:
        quoted = excerpt(page, raised, shows=changing(raised, _as_superscript))
        message = "Raised digits copy as part of the number beside them: {amount}."
        yield page_finding(RULE, page, raised, Severity.WARNING, message, quoted)


RULE = Rule(
    name="raised-digits",
    summary="Raised digits run into the number beside them, so that 10⁶ copies as 106.",
    why="A power or a footnote mark is an ordinary digit that is set higher. Plain text has no "
    "height, so it becomes one more digit of the number.",
    remedy="Check these numbers against the page. Or use an extractor that gives each "
    "character's size and position, such as PyMuPDF or pdfplumber, and set raised digits apart.",
    action=Action.REVIEW,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
