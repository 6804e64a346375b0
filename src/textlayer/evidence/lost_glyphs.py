"""Weighs the glyphs that extract as no real character: a lost bullet is not a lost word."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass

import numpy as np

from textlayer.evidence.characters import font_rows, glyphs_at, kinds_in_font
from textlayer.evidence.figures import running_text
from textlayer.evidence.ligatures import lost_ligatures
from textlayer.evidence.printable import unprintable_alphabet
from textlayer.evidence.shapes.alphabet import shapes_allowed
from textlayer.evidence.shapes.glyph_matches import matches_of, showing_digits
from textlayer.evidence.text import words
from textlayer.model.glyphs import Break, Ints, Mask, Paint
from textlayer.model.page import Page, once_per_page

# Lists, tick boxes and formulas use a few symbols. More kinds than this from one font are
# content: the digits of a table, or a script written without words.
MAX_SYMBOL_KINDS = 6
ALPHABET_KINDS = 15  # a sentence has this many different characters
WORD_LETTERS = 3  # fewer, around a lost glyph, is more likely a formula than a word
LEADER_GLYPHS = 3  # this many of one glyph in a row make a leader or a rule
GUESSED_SHARE = 0.7  # of a font's lost glyphs; a few codes are right by chance
LARGE_SIGN_SHARE = 0.5  # of a font's lost glyphs; the rest are pieces, which look like anything
_LARGE_SIGNS = frozenset("()[]{}⟨⟩⌊⌋⌈⌉|‖Σ∫√")
# Adobe's private codes for the pieces of tall brackets, which have no text to lose.
_BRACKET_PARTS = frozenset(map(chr, [*range(0xF8E5, 0xF8E8), *range(0xF8EB, 0xF8FF)]))


@dataclass(frozen=True)
class LostGlyphs:
    in_text: Mask
    """Placements that are part of a word or a number."""
    in_lines: Mask
    """Symbols that stand alone within a line, and spaces that extract as something else."""
    ornaments: Mask
    """Bullets, leaders, rules, and spaces that extract as spaces all the same."""
    share: float
    """The share of the page's inked glyphs that `in_text` holds, without a figure's labels."""
    guessed: Mask
    """Placements whose raw code, which MuPDF falls back on, is the character that they show."""
    digits: Mask
    """Those of `in_text` and `in_lines` that show a digit."""


@once_per_page
def lost_glyphs(page: Page) -> LostGlyphs | None:
    unprintable = unprintable_alphabet(page)
    if not unprintable:
        return None
    lost = page.where(lambda glyph: not unprintable.isdisjoint(glyph.text))
    if ligatures := lost_ligatures(page):
        lost &= ~ligatures.placements
    if not lost.any():
        return None
    guessed = _guessed(page, lost)
    lost &= ~guessed
    blank = _spaces(page, unprintable)
    blank &= page.runs.paint[page.placements.run] != Paint.INVISIBLE  # OCR fonts have no ink
    inked = words(page).inked & ~blank
    word = np.cumsum(words(page).starts | blank, dtype=np.intp)

    symbols = _symbols(page, lost & inked, word)
    repeated = np.bincount(word, symbols)[word] >= LEADER_GLYPHS
    ornaments = symbols & ((page.placements.breaks >= Break.LINE) | repeated)
    ornaments |= blank & page.where(lambda glyph: glyph.copied.isspace())
    ornaments |= lost & page.where(lambda glyph: glyph.text in _BRACKET_PARTS)
    digits = showing_digits(page, lost)
    ornaments &= ~digits
    in_text = lost & inked & ~symbols & ~ornaments
    share = (
        int(running_text(page, in_text).sum()) / max(1, int(inked.sum())) if in_text.any() else 0
    )
    return LostGlyphs(in_text, lost & ~in_text & ~ornaments, ornaments, share, guessed, digits)


def _spaces(page: Page, unprintable: Set[str]) -> Mask:
    """The lost glyphs with no ink. A whole alphabet of them is a font that cannot be drawn."""
    blank = {glyph for glyph in page.glyphs if glyph.text in unprintable and not glyph.has_ink()}
    kinds = Counter(glyph.font for glyph in blank)
    if alphabets := {font for font in kinds if kinds[font] >= ALPHABET_KINDS}:
        alphabets -= {g.font for g in page.glyphs if g.font in alphabets and g.has_ink()}
    return page.where(lambda glyph: glyph in blank and glyph.font not in alphabets)


def _guessed(page: Page, lost: Mask) -> Mask:
    glyphs = [glyph for glyph in glyphs_at(page, lost) if glyph.copied != glyph.text]
    matches = matches_of(page, glyphs)
    inked = [glyph for glyph in glyphs if matches[glyph].shape.strip()]
    right = {glyph for glyph in inked if matches[glyph].shape in shapes_allowed(glyph.copied)}
    kinds, right_kinds = (Counter(glyph.font for glyph in some) for some in (inked, right))
    right = {g for g in right if right_kinds[g.font] >= GUESSED_SHARE * kinds[g.font]}
    return lost & page.where(right.__contains__)


def _symbols(page: Page, lost: Mask, word: Ints) -> Mask:
    """The lost glyphs that are no part of a word or a number."""
    placements = page.placements
    font = font_rows(page)
    new_kind = lost & np.append(True, (np.diff(placements.glyph) != 0) | (np.diff(word) != 0))
    letters = np.bincount(word, new_kind | page.where(lambda glyph: glyph.text.isalpha()))
    digits = np.bincount(word, page.where(lambda glyph: glyph.text.isdecimal()))
    leader = np.bincount(np.cumsum(new_kind), lost)[np.cumsum(new_kind)] > 2 * LEADER_GLYPHS
    # A bullet set tight against its text still comes from a font of its own.
    bullet = (placements.breaks >= Break.LINE) & np.append((np.diff(font) != 0) & ~lost[1:], False)
    symbols: Mask = lost & (((letters < WORD_LETTERS) & (digits == 0))[word] | leader | bullet)

    symbols &= (kinds_in_font(page, lost) <= MAX_SYMBOL_KINDS) | leader
    return symbols | _large_signs(page, lost)


def _large_signs(page: Page, lost: Mask) -> Mask:
    """The lost glyphs of fonts that hold a formula's tall brackets, sums and integrals."""
    glyphs = glyphs_at(page, lost)
    matches = matches_of(page, glyphs)
    kinds = Counter(glyph.font for glyph in glyphs)
    signs = Counter(glyph.font for glyph in glyphs if matches[glyph].shape in _LARGE_SIGNS)
    fonts = {font for font in signs if signs[font] >= LARGE_SIGN_SHARE * kinds[font] > 1}
    return lost & page.where(lambda glyph: glyph.font in fonts)
