from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.characters import spelling
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import Glyph
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import glyph_findings
from textlayer.rules._rule import Rule

_SOFT_HYPHEN = "\xad"
NOTICEABLE_HYPHENS = 3


def _is_painted(glyph: Glyph) -> bool:
    return glyph.text == _SOFT_HYPHEN and glyph.has_ink()


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if _SOFT_HYPHEN not in page.alphabet:
        return
    text = spelling(page)
    # At the end of a line, a soft hyphen is just what it claims to be.
    painted = page.where(_is_painted) & text.matching(r"\xad(?![^\S\n]*(?:\n|$))")
    signs = painted & text.matching(r"(?<![^\s(=])\xad(?=[.,]?\d)")
    message = "A minus sign copies as an invisible character, so numbers lose it: {amount}."
    yield from glyph_findings(RULE, page, signs, Severity.ERROR, message)
    hyphens = painted & ~signs
    severity = Severity.WARNING if hyphens.sum() >= NOTICEABLE_HYPHENS else Severity.INFO
    message = "Hyphens that the page shows copy as invisible ones: {amount}."
    yield from glyph_findings(RULE, page, hyphens, severity, message)


RULE = Rule(
    name="soft-hyphens",
    summary="Hyphens or minus signs copy as invisible characters.",
    why="The font maps its hyphen to U+00AD, the soft hyphen, which most programs hide or "
    "drop. Dates and compound words close up, and negative numbers turn positive.",
    remedy="Replace U+00AD with a hyphen in the extracted text, before anything else cleans it. "
    "OCR is not needed.",
    action=Action.REVIEW,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
