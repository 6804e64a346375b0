"""What speaks against a font's map when its shapes are too strange to read."""

from enum import Enum, auto
from itertools import pairwise

import numpy as np

from textlayer.evidence.characters import text_of_font, widths
from textlayer.evidence.encoding.legacy_fonts import has_english_words
from textlayer.evidence.encoding.letter_widths import USUAL_WIDTHS
from textlayer.evidence.shapes.alphabet import shape_of, shapes_allowed
from textlayer.evidence.text import words
from textlayer.model.glyphs import Font, Glyph, Mask, is_printable
from textlayer.model.page import Page

CONTRADICTED_SHARE = 0.5  # of the glyphs that the font program names; a few odd names are usual
FEWEST_GLYPHS = 4
NARROW, WIDE = frozenset("fijlrtI.,"), frozenset("mwMW")
WIDER = 1.05  # by more than rounding, so that a fixed pitch passes
FEWEST_WORDS = 8
ODD_WORD_SHARE = 0.4  # prose stays under a tenth, and a shuffled map gives over a half
SHORTEST_WORD = 4  # shorter ones may be abbreviations
VOWELS = frozenset("aeiouyAEIOUY")
FEWEST_WIDTHS = 8  # distinct letters
MIN_WIDTH_FIT = 0.5  # a correlation; text faces reach 0.9, and a wrong map stays near 0
FIXED_PITCH = 0.05  # ems: the spread of widths under which they tell nothing


class Objection(Enum):
    OWN_TABLES = auto()
    WIDTHS = auto()
    ODD_WORDS = auto()


def objections(page: Page, glyphs: list[Glyph]) -> tuple[Objection, ...]:
    """Those that hold against one font's glyphs."""
    chosen = set(glyphs)
    placed = page.where(chosen.__contains__)
    tests = {
        Objection.OWN_TABLES: _program_disagrees(glyphs),
        Objection.WIDTHS: _widths_disagree(page, placed)
        or (not glyphs[0].font.embedded and widths_are_unrelated(page, glyphs)),
        Objection.ODD_WORDS: _words_are_odd(page, placed),
    }
    return tuple(objection for objection, holds in tests.items() if holds)


def spells_english(page: Page, font: Font) -> bool:
    """No wrong map gives whole common words."""
    return has_english_words(text_of_font(page, page.fonts.index(font)))


def own_text(glyph: Glyph) -> str:
    """What the font program says a glyph is, if that is a real character."""
    text = glyph.font.source.own_text(glyph.glyph_id) if glyph.font.embedded else ""
    return text if all(map(is_printable, text)) else ""


def _program_disagrees(glyphs: list[Glyph]) -> bool:
    differs = [
        shape_of(own) not in shapes_allowed(glyph.text)
        for glyph in glyphs
        if (own := own_text(glyph))
    ]
    return sum(differs) >= max(FEWEST_GLYPHS, CONTRADICTED_SHARE * len(differs))


def _widths_disagree(page: Page, placed: Mask) -> bool:
    """In any proportional face, i and l are narrower than m and w."""
    narrow, wide = (
        page.placements.advance[placed & page.where(lambda glyph: glyph.text in letters)]  # noqa: B023
        for letters in (NARROW, WIDE)
    )
    return min(len(narrow), len(wide)) >= FEWEST_GLYPHS and bool(
        narrow.mean() > wide.mean() * WIDER
    )


def widths_are_unrelated(page: Page, glyphs: list[Glyph]) -> bool:
    """Whether Latin letters' widths follow neither those letters nor their capitals."""
    chosen = set(glyphs)
    pairs = [
        (glyph.text, width)
        for glyph, width in zip(page.glyphs, widths(page).tolist(), strict=True)
        if glyph in chosen and glyph.text in USUAL_WIDTHS
    ]
    drawn = [width for _, width in pairs]
    if len(dict(pairs)) < FEWEST_WIDTHS or np.std(drawn) < FIXED_PITCH:
        return False
    expected = ([USUAL_WIDTHS[case(text)] for text, _ in pairs] for case in (str, str.upper))
    fits = [
        float(np.corrcoef(drawn, usual)[0, 1]) for usual in expected if np.std(usual) >= FIXED_PITCH
    ]
    return bool(fits) and max(fits) < MIN_WIDTH_FIT


def _words_are_odd(page: Page, placed: Mask) -> bool:
    """Latin words without a vowel, or whose case flips more than once."""
    rows = np.flatnonzero(placed & words(page).inked)
    # In a font this far gone, the space is often a lost glyph too.
    starts = words(page).starts[rows] | (np.diff(rows, prepend=-1) > 1)
    pieces = np.split(page.placements.glyph[rows], np.flatnonzero(starts))
    spelled = ("".join(page.glyphs[index].text for index in piece.tolist()) for piece in pieces)
    odd = [
        VOWELS.isdisjoint(word) or sum(a.islower() and b.isupper() for a, b in pairwise(word)) > 1
        for word in spelled
        if len(word) >= SHORTEST_WORD and word.isascii() and any(map(str.isalpha, word))
    ]
    return len(odd) >= FEWEST_WORDS and sum(odd) >= ODD_WORD_SHARE * len(odd)
