from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.excerpts import changing, excerpt
from textlayer.evidence.figures import in_formula_font, on_an_axis, running_text
from textlayer.evidence.layout.raised_text import MINUS, raised_digits
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import page_finding
from textlayer.rules._rule import Rule


def _as_superscript(piece: str) -> str:
    return "".join(
        "⁰¹²³⁴⁵⁶⁷⁸⁹"[int(c)] if c.isdecimal() else "⁻" if c in MINUS else c for c in piece
    )


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if (raised := raised_digits(page)) is None:
        return
    # The text of a formula or of an axis is not to be read as prose in any case.
    in_prose = running_text(page, raised) & ~in_formula_font(page) & ~on_an_axis(page, raised)
    severity, affected = (Severity.WARNING, in_prose) if in_prose.any() else (Severity.INFO, raised)
    quoted = excerpt(page, affected, shows=changing(raised, _as_superscript))
    message = "Raised digits copy as part of the number beside them: {amount}."
    yield page_finding(RULE, page, affected, severity, message, quoted)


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
