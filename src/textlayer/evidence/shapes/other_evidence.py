"""What speaks against a font's map when its shapes are too strange to read."""

from itertools import pairwise

import numpy as np

from textlayer.evidence.shapes.alphabet import shape_of, shapes_allowed
from textlayer.evidence.text import words
from textlayer.model.glyphs import Glyph, Mask, is_printable
from textlayer.model.page import Page

CONTRADICTED_SHARE = 0.5  # of the glyphs that the font program names; a few odd names are usual
FEWEST_GLYPHS = 4
NARROW, WIDE = frozenset("fijlrtI.,"), frozenset("mwMW")
FEWEST_WORDS = 8
ODD_WORD_SHARE = 0.4  # prose stays under a tenth, and a shuffled map gives over a half
SHORTEST_WORD = 4  # shorter ones may be abbreviations
VOWELS = frozenset("aeiouyAEIOUY")


def objections(page: Page, glyphs: list[Glyph]) -> list[str]:
    """Each objection to one font's glyphs, as the end of a sentence."""
    chosen = set(glyphs)
    placed = page.where(chosen.__contains__)
    tests = {
        "the font's own tables name other characters": _program_disagrees(glyphs),
        "their widths do not suit them": _widths_disagree(page, placed),
        "they do not spell likely words": _words_are_odd(page, placed),
    }
    return [objection for objection, holds in tests.items() if holds]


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
    return min(len(narrow), len(wide)) >= FEWEST_GLYPHS and bool(narrow.mean() > wide.mean() * 1.05)


def _words_are_odd(page: Page, placed: Mask) -> bool:
    """Latin words without a vowel, or whose case flips more than once."""
    rows = np.flatnonzero(placed & words(page).inked)
    pieces = np.split(page.placements.glyph[rows], np.flatnonzero(words(page).starts[rows]))
    spelled = ("".join(page.glyphs[index].text for index in piece.tolist()) for piece in pieces)
    odd = [
        VOWELS.isdisjoint(word) or sum(a.islower() and b.isupper() for a, b in pairwise(word)) > 1
        for word in spelled
        if len(word) >= SHORTEST_WORD and word.isascii() and any(map(str.isalpha, word))
    ]
    return len(odd) >= FEWEST_WORDS and sum(odd) >= ODD_WORD_SHARE * len(odd)
