from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.characters import glyphs_at
from textlayer.evidence.excerpts import changing, excerpt
from textlayer.evidence.layout.thin_lines import struck_out
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import page_finding
from textlayer.rules._rule import Rule

FEWEST_LETTERS = 2  # distinct ones; a single letter with a bar is a symbol, or a plot's marker


def _with_stroke(piece: str) -> str:
    return "".join(c if c.isspace() else f"{c}\u0336" for c in piece)


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if (struck := struck_out(page)) is None:
        return
    texts = {glyph.text for glyph in glyphs_at(page, struck)}
    if sum(map(str.isalnum, texts)) >= FEWEST_LETTERS or any(map(str.isdecimal, texts)):
        quoted = excerpt(page, struck, shows=changing(struck, _with_stroke))
        message = "Text that is struck out copies as if it stood: {amount}."
        yield page_finding(RULE, page, struck, Severity.WARNING, message, quoted)


RULE = Rule(
    name="struck-out-text",
    summary="Words that are struck out copy as if they still stood.",
    why="The line through a deleted word is a drawing or an annotation, and no part of the text. "
    "So extractors give the old wording and the new one together, and a struck 250 beside a new "
    "400 becomes 250400.",
    remedy="Ask for a copy with the changes accepted. Or remove the struck words from the "
    "extracted text: the finding's boxes say where they are.",
    action=Action.REVIEW,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    ask_for="a copy with all changes accepted",
    check_page=_check,
)
