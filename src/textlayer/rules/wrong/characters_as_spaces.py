import re
from collections import Counter
from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.characters import initials
from textlayer.evidence.ligatures import lost_ligatures
from textlayer.evidence.shapes.font_judgement import is_writing
from textlayer.evidence.shapes.glyph_matches import matches_of, showing_digits
from textlayer.evidence.shapes.page_shapes import page_shapes
from textlayer.evidence.text import touching
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import Glyph
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import (
    glyph_findings,
    loses_numbers,
    severity_of_share,
    share_of_page,
)
from textlayer.rules._rule import Rule

NOTICEABLE_GLYPHS = 3
LETTER_KINDS = 2  # in one font; a single one may be a tick box, or a space that is drawn
_SPACE_CODES = (1, 3, 32)  # where CFF fonts, TrueType fonts and ASCII keep the real space


def _inked_spaces(page: Page) -> tuple[set[Glyph], set[Glyph]]:
    """The glyphs with ink that say a space, and those of them that are a font's letters."""
    spaces = [page.glyphs[match.start()] for match in re.finditer(r"\s", initials(page))]
    matches = matches_of(page, spaces)
    inked = {g for g in spaces if matches[g].shape.strip() and g.text.isspace()}
    if not inked:
        return inked, inked
    inked = {glyph for glyph in inked if glyph.has_ink()}
    # A substitute for a composite font has other glyphs at the same numbers.
    inked = {g for g in inked if g.font.embedded or not g.font.type.startswith("CID")}
    writing = {g for g in inked if is_writing(matches[g].shape)}
    kinds = Counter(glyph.font for glyph in writing)
    letters = {glyph for glyph in writing if kinds[glyph.font] >= LETTER_KINDS}
    return letters | {glyph for glyph in inked if glyph.code not in _SPACE_CODES}, letters


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    checked = page_shapes(page).checked  # first, so that all glyphs are looked at in one batch
    inked, letters = _inked_spaces(page)
    if not inked:
        return
    spaces = page.where(inked.__contains__) & checked
    if ligatures := lost_ligatures(page):
        spaces &= ~ligatures.placements
    # Bullets, leaders and tick boxes touch no word, and are better off as spaces.
    lost_letters = page.where(letters.__contains__)
    after_word, _ = touching(page, lost_letters | page.where(lambda glyph: glyph.text.isalnum()))
    lost = spaces & (after_word | lost_letters)
    severity = Severity.INFO
    if lost.sum() >= NOTICEABLE_GLYPHS:
        severity = severity_of_share(share_of_page(page, lost), settings)
    after_digit, before_digit = touching(page, page.where(lambda glyph: glyph.text.isdecimal()))
    splits_number = (lost & after_digit & before_digit).any()
    if splits_number or loses_numbers(page, showing_digits(page, lost)):
        severity = Severity.ERROR
    message = "Characters that the page shows copy as spaces: {amount}."
    yield from glyph_findings(RULE, page, lost, severity, message)


RULE = Rule(
    name="characters-as-spaces",
    summary="Some visible characters copy as spaces.",
    why="The font maps a shape with ink to a space. Letters, full stops or decimal points "
    "drop out, and nothing in the extracted text marks the loss.",
    remedy="Ask for the source file or a new export. Failing that, run OCR on these pages.",
    action=Action.OCR,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
