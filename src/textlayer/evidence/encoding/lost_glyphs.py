"""Weighs the glyphs that extract as no real character: a lost bullet is not a lost word."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass

import numpy as np

from textlayer.evidence.characters import font_rows, glyphs_at, kinds_in_font, uses
from textlayer.evidence.encoding.ligatures import lost_ligatures
from textlayer.evidence.figures import MAX_EXCUSED_SHARE, running_text
from textlayer.evidence.printable import unprintable_alphabet
from textlayer.evidence.shapes.alphabet import is_group, shapes_allowed
from textlayer.evidence.shapes.font_judgement import is_writing
from textlayer.evidence.shapes.glyph_matches import matches_of, showing_digits
from textlayer.evidence.text import glyph_count, touching, words
from textlayer.model.glyphs import Break, Ints, Mask
from textlayer.model.page import Page, once_per_page

# Lists, tick boxes and formulas use a few symbols. More kinds than this from one font are
# content: the digits of a table, or a script written without words.
MAX_SYMBOL_KINDS = 6
ALPHABET_KINDS = 15  # a sentence has this many different characters
WORD_LETTERS = 3  # fewer, around a lost glyph, is more likely a formula than a word
LEADER_GLYPHS = 3  # this many of one glyph in a row make a leader or a rule
GUESSED_SHARE = 0.7  # of a font's lost glyphs; a few codes are right by chance
PICTOGRAM_SHARE = 0.65  # of a font's lost glyphs; the rest may resemble letters by chance
MIN_MARKER_USES = 40  # for each of them
LARGE_SIGN_SHARE = 0.5  # of a font's lost glyphs; the rest are pieces, which look like anything
_LARGE_SIGNS = frozenset("()[]{}⟨⟩⌊⌋⌈⌉|‖Σ∫√")
# Adobe's private codes for the pieces of tall brackets, which have no text to lose.
_BRACKET_PARTS = frozenset(map(chr, [*range(0xF8E5, 0xF8E8), *range(0xF8EB, 0xF8FF)]))
_ADOBE_DIGITS = frozenset(map(chr, [*range(0xF730, 0xF73A), *range(0xF643, 0xF64D)]))  # old-style
_STROKES = frozenset("-–—_ـ")
_LIKE_DIGITS = frozenset("oOIlı")


@dataclass(frozen=True)
class LostGlyphs:
    in_text: Mask
    """Placements that are part of a word or a number."""
    in_lines: Mask
    """Symbols that stand alone within a line, and spaces that extract as something else."""
    ornaments: Mask
    """Bullets, leaders, rules, and spaces that extract as spaces all the same."""
    share: float
    """The share of the page's inked glyphs that `in_text` holds, without labels and signs."""
    guessed: Mask
    """Placements whose raw code, which MuPDF falls back on, is the character that they show."""
    digits: Mask
    """Those of `in_text` and `in_lines` that show a digit."""
    letters: Mask
    """Those of `in_text` that show a letter."""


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
    blank &= ~page.invisible  # OCR fonts have no ink
    inked = words(page).inked & ~blank
    word = np.cumsum(words(page).starts | blank, dtype=np.intp)

    symbols = _symbols(page, lost & inked, word) | _kashidas(page, lost, word)
    repeated = np.bincount(word, symbols)[word] >= LEADER_GLYPHS
    ornaments = symbols & ((page.placements.breaks >= Break.LINE) | repeated)
    ornaments |= blank & page.where(lambda glyph: glyph.copied.isspace())
    ornaments |= lost & page.where(lambda glyph: glyph.text in _BRACKET_PARTS)
    digits = _digits(page, lost, word)
    ornaments &= ~digits
    in_text = lost & inked & ~symbols & ~ornaments
    share = int(_costly(page, in_text).sum()) / max(1, int(inked.sum())) if in_text.any() else 0
    matches = matches_of(page, glyphs_at(page, in_text))
    letters = (
        in_text & ~digits & page.where(lambda g: g in matches and is_writing(matches[g].shape))
    )
    # A letter that is lost elsewhere is no bullet where it begins a line.
    ornaments &= ~np.isin(page.placements.glyph, page.placements.glyph[letters])
    in_lines = lost & ~in_text & ~ornaments
    return LostGlyphs(in_text, in_lines, ornaments, share, guessed, digits, letters)


def _costly(page: Page, lost: Mask) -> Mask:
    """Without a figure's labels, and without operators and punctuation unless they are many."""
    glyphs = glyphs_at(page, lost)
    matches = matches_of(page, glyphs)
    plain = {g for g in glyphs if matches[g].clear and not is_group(matches[g].shape)}
    writing = lost & page.where({g for g in glyphs if is_writing(matches[g].shape)}.__contains__)
    signs = lost & page.where(plain.__contains__) & ~writing
    signs &= kinds_in_font(page, writing) < ALPHABET_KINDS  # a garbled font counts whole
    after_digit, before_digit = touching(page, page.where_text(str.isdecimal))
    signs &= ~(after_digit & before_digit)
    are_many = signs.sum() > MAX_EXCUSED_SHARE * glyph_count(page)
    return running_text(page, lost if are_many else lost & ~signs)


def _kashidas(page: Page, lost: Mask, word: Ints) -> Mask:
    """The strokes that stretch an Arabic word. They leave junk in it, but lose no letter."""
    if not uses(page, "ء", "ي"):
        return np.zeros_like(lost)
    matches = matches_of(page, glyphs_at(page, lost))
    is_arabic = np.bincount(word, page.where(lambda glyph: "ء" <= glyph.text <= "ي"))[word] > 0
    strokes = page.where(lambda glyph: glyph in matches and matches[glyph].shape in _STROKES)
    found: Mask = lost & is_arabic & strokes
    return found


def _digits(page: Page, lost: Mask, word: Ints) -> Mask:
    """Old-style figures may look like o and I, so they go by their codes and their neighbours."""
    digits = showing_digits(page, lost) | lost & page.where(lambda g: g.text in _ADOBE_DIGITS)
    if not digits.any():
        return digits
    matches = matches_of(page, glyphs_at(page, lost))
    doubtful = lost & page.where(lambda g: g in matches and matches[g].shape in _LIKE_DIGITS)
    in_number = 2 * np.bincount(word, digits | doubtful) > np.bincount(word, words(page).inked)
    return digits | doubtful & (in_number & (np.bincount(word, digits) > 0))[word]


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
    letters = np.bincount(word, new_kind | page.where_text(str.isalpha))
    digits = np.bincount(word, page.where_text(str.isdecimal))
    leader = np.bincount(np.cumsum(new_kind), lost)[np.cumsum(new_kind)] > 2 * LEADER_GLYPHS
    # A bullet set tight against its text still comes from a font of its own.
    bullet = (placements.breaks >= Break.LINE) & np.append((np.diff(font) != 0) & ~lost[1:], False)
    symbols: Mask = lost & (((letters < WORD_LETTERS) & (digits == 0))[word] | leader | bullet)

    symbols &= (kinds_in_font(page, lost) <= MAX_SYMBOL_KINDS) | leader
    is_live = page.where_text(str.isalnum)
    return (
        symbols
        | _large_signs(page, lost)
        | _pictograms(page, lost, np.bincount(word, is_live)[word] > 0)
    )


def _pictograms(page: Page, lost: Mask, in_words: Mask) -> Mask:
    """Dingbats and a chart's markers: a font with no alphabet, whose shapes are no writing.

    Markers may look like o or x, but then very few of them are drawn very often.
    """
    glyphs = glyphs_at(page, lost)
    matches = matches_of(page, glyphs)
    kinds = Counter(glyph.font for glyph in glyphs)
    drawn_as = Counter(
        g.font for g in glyphs if matches[g].shape.strip() and not is_writing(matches[g].shape)
    )
    fonts = font_rows(page)
    uses, worded = (np.bincount(fonts, some, len(page.fonts)) for some in (lost, lost & in_words))
    pictorial = [
        kinds[font] < ALPHABET_KINDS
        and 2 * worded[index] < uses[index]
        and (
            drawn_as[font] >= PICTOGRAM_SHARE * kinds[font]
            or (kinds[font] <= MAX_SYMBOL_KINDS and uses[index] >= MIN_MARKER_USES * kinds[font])
        )
        for index, font in enumerate(page.fonts)
    ]
    found: Mask = lost & ~in_words & np.array(pictorial)[fonts]
    return found


def _large_signs(page: Page, lost: Mask) -> Mask:
    """The lost glyphs of fonts that hold a formula's tall brackets, sums and integrals."""
    glyphs = glyphs_at(page, lost)
    matches = matches_of(page, glyphs)
    kinds = Counter(glyph.font for glyph in glyphs)
    signs = Counter(glyph.font for glyph in glyphs if matches[glyph].shape in _LARGE_SIGNS)
    fonts = {font for font in signs if signs[font] >= LARGE_SIGN_SHARE * kinds[font] > 1}
    return lost & page.where(lambda glyph: glyph.font in fonts)
