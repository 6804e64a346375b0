import re
from collections import Counter
from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.characters import initials, mask_of, spelling
from textlayer.evidence.encoding.ligatures import lost_ligatures
from textlayer.evidence.excerpts import excerpt
from textlayer.evidence.figures import in_formula_font
from textlayer.evidence.layout.thin_lines import drawn_underscores
from textlayer.evidence.shapes.font_judgement import is_writing
from textlayer.evidence.shapes.glyph_matches import matches_of, showing_digits
from textlayer.evidence.shapes.page_shapes import page_shapes
from textlayer.evidence.text import touching
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import Glyph
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._glyph_findings import glyph_findings, page_finding, share_of_page
from textlayer.rules._rule import Rule
from textlayer.rules.wrong._harm import harm, inside_words, loses_numbers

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
    yield from _underscore_findings(page)
    yield from _glyph_findings(page, settings)


def _underscore_findings(page: Page) -> Iterator[Finding]:
    if not (underscores := drawn_underscores(page)):
        return
    leading = Counter(after for _, after in underscores)
    trailing = Counter(before for before, after in underscores if after is None)
    joining = {after for before, after in underscores if before is not None and after is not None}

    def with_underscores(row: int, piece: str) -> str:
        space = " " if piece.startswith(" ") and row not in joining else ""
        return space + "_" * leading[row] + piece.removeprefix(" ") + "_" * trailing[row]

    letters = mask_of(page, [row for pair in underscores for row in pair if row is not None])
    count = counted(len(underscores), "underscore")
    message = f"Lines are drawn for {count}, which copy as spaces or not at all."
    quoted = excerpt(page, letters, shows=with_underscores)
    yield page_finding(
        RULE, page, letters, Severity.WARNING if joining else Severity.INFO, message, quoted
    )


def _glyph_findings(page: Page, settings: Settings) -> Iterator[Finding]:
    checked = page_shapes(page).checked  # first, so that all glyphs are looked at in one batch
    inked, letters = _inked_spaces(page)
    if not inked:
        return
    spaces = page.where(inked.__contains__) & checked
    if ligatures := lost_ligatures(page):
        spaces &= ~ligatures.placements
    # Bullets, leaders and tick boxes touch no word, and are better off as spaces.
    lost_letters = page.where(letters.__contains__)
    after_word, _ = touching(page, lost_letters | page.where_text(str.isalnum))
    lost = spaces & (after_word | lost_letters)
    matches = matches_of(page, inked)
    # Nor are the pieces of a formula's long braces any loss.
    lost &= ~in_formula_font(page) | page.where(lambda g: g in letters and matches[g].clear)
    severity, spoilt = Severity.INFO, ""
    if lost.sum() >= NOTICEABLE_GLYPHS:
        writing = lost & page.where(lambda g: g in inked and is_writing(matches[g].shape))
        severity, _, _, spoilt = harm(
            page, share_of_page(page, lost), inside_words(page, writing), settings
        )
    after_digit, before_digit = touching(page, page.where_text(str.isdecimal))
    _, before_letter = touching(page, page.where_text(str.isalpha))
    micro = spaces & page.where(lambda g: g in inked and matches[g].shape == "μ")
    if micro.any():  # between a number and its unit, it leaves a million times as much
        micro &= before_letter & spelling(page).matching(r"(?<=\d)\s+")
    splits_number = (lost & after_digit & before_digit).any()
    if splits_number or micro.any() or loses_numbers(page, showing_digits(page, lost)):
        severity, lost = Severity.ERROR, lost | micro
    message = f"Characters that the page shows copy as spaces: {{amount}}.{spoilt}"
    yield from glyph_findings(RULE, page, lost, severity, message)


RULE = Rule(
    name="characters-as-spaces",
    summary="Some visible characters copy as spaces.",
    why="The font maps a shape with ink to a space. Letters, full stops or decimal points "
    "drop out, and nothing in the extracted text marks the loss. TeX by default draws an "
    "underscore as a short line, with the same result.",
    remedy="Ask for the source file or a new export; in LaTeX, load fontenc with T1. Failing "
    "that, run OCR on these pages.",
    action=Action.OCR,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
