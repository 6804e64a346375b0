"""Tells apart what one glyph's shape cannot: `o` from `0`, `l` from `1`, and a letter's case."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from textlayer.evidence.characters import cased_letters, widths
from textlayer.evidence.shapes.matching import SURE, VERIFIED, Match
from textlayer.evidence.text import touching, word_numbers
from textlayer.model.glyphs import Glyph, Mask
from textlayer.model.page import Page

_DIGIT_FOR = {"O": "0", "o": "0", "l": "1", "I": "1"}
_LETTER_FOR = {"0": "o", "1": "l"}
_PLAINLY_SMALL = frozenset("abdefghnqrt")  # unlike their capitals at any size
FEWEST_USES = 2
FEWEST_DIGITS, FEWEST_LETTERS = 2, 8  # that a font must have, for the lack of one more to tell
SAME_WIDTH = 0.02  # ems; a font's digits are equally wide, so that columns line up
IN_NUMBERS = 0.4  # of a glyph's uses; many a digit stands alone
IN_WORDS = 0.7
FEWEST_SMALL = 5  # a unicase face draws up to three of them for its capitals


def confused_homoglyphs(
    page: Page, matches: Mapping[Glyph, Match], used: Iterable[Glyph], unusual: list[Glyph]
) -> dict[Glyph, Match]:
    """The glyphs that agree with their text, but whose width or neighbours give them away."""
    suspects = {glyph.font for glyph in unusual if _is_suspect(glyph.text, matches[glyph].shape)}
    alphabet = page.alphabet
    if "O" in alphabet and "0" not in alphabet and "2" in alphabet:  # these two may plainly agree
        suspects.update(glyph.font for glyph in page.glyphs if glyph.text == "O")
    if not suspects:
        return {}
    by_font = defaultdict(list)
    for glyph in used:
        if glyph.font in suspects:
            by_font[glyph.font].append(glyph)
    shown: dict[Glyph, str] = {}
    for own in by_font.values():
        shown |= _digits_as_letters(page, own, matches) | _letters_as_digits(page, own)
        shown |= _small_as_capitals(own, matches)
    return {glyph: Match(SURE, shape, clear=True, sure=True) for glyph, shape in shown.items()}


def _is_suspect(text: str, shape: str) -> bool:
    if text in _DIGIT_FOR:
        return shape == _DIGIT_FOR[text]
    return shape in ("o", "O", "l", "I") if text in _LETTER_FOR else _is_small(text, shape)


def _is_small(text: str, shape: str) -> bool:
    return shape in _PLAINLY_SMALL and text == shape.upper()


def _digits_as_letters(
    page: Page, own: list[Glyph], matches: Mapping[Glyph, Match]
) -> dict[Glyph, str]:
    """Glyphs as wide as a digit that stand in numbers, and in no word, where that digit lacks."""
    digits = [glyph for glyph in own if glyph.text.isdecimal()]
    lacking = {"0", "1"} - {glyph.text for glyph in digits}
    homoglyphs = [glyph for glyph in own if _DIGIT_FOR.get(glyph.text) in lacking]
    if not homoglyphs or len(digits) < FEWEST_DIGITS:
        return {}
    width = dict(zip(page.glyphs, widths(page).tolist(), strict=True))
    usual = sorted(width[glyph] for glyph in digits)[len(digits) // 2]
    homoglyphs = [glyph for glyph in homoglyphs if abs(width[glyph] - usual) < SAME_WIDTH]
    if not homoglyphs:
        return {}
    word = word_numbers(page)
    lettered = np.bincount(word, cased_letters(page) & ~_uses(page, homoglyphs)) > 0
    # Only where all are equally wide is an l as wide as a digit.
    proportional = any(abs(width[glyph] - usual) > SAME_WIDTH for glyph in own)
    numbered = np.bincount(word, page.where_text(str.isdecimal)) > 0
    numbered |= np.bincount(word, _uses(page, [g for g in homoglyphs if g.text == "O"])) > 1
    return {
        glyph: _DIGIT_FOR[glyph.text]
        for glyph in homoglyphs
        if _mostly(page, glyph, (numbered & ~lettered)[word], IN_NUMBERS)
        or (proportional and (glyph.text, matches[glyph].shape) == ("l", "1"))
    }


def _letters_as_digits(page: Page, own: list[Glyph]) -> dict[Glyph, str]:
    """Digits that stand inside words, in a font that lacks the letter that they look like."""
    letters = {glyph.text for glyph in own if glyph.text.islower()}
    homoglyphs = [g for g in own if g.text in _LETTER_FOR and _LETTER_FOR[g.text] not in letters]
    if not homoglyphs or len(letters) < FEWEST_LETTERS:
        return {}
    after, before = touching(page, page.where_text(str.isalpha))
    return {
        glyph: _LETTER_FOR[glyph.text]
        for glyph in homoglyphs
        if _mostly(page, glyph, after | before, IN_WORDS)
        and (after & before)[_uses(page, [glyph])].any()
    }


def _small_as_capitals(own: list[Glyph], matches: Mapping[Glyph, Match]) -> dict[Glyph, str]:
    """Small letters that say capitals. The reverse is sound: small capitals do it."""
    small = {
        glyph: matches[glyph].shape for glyph in own if _is_small(glyph.text, matches[glyph].shape)
    }
    if len(set(small.values())) < FEWEST_SMALL:
        return {}
    # A face that has small letters only draws them for capitals too.
    shapes = (g.text if matches[g] is VERIFIED else matches[g].shape for g in own)
    has_capitals = any(shape.isupper() and shape.lower() in _PLAINLY_SMALL for shape in shapes)
    return small if has_capitals else {}


def _uses(page: Page, glyphs: Iterable[Glyph]) -> Mask:
    return page.where(set(glyphs).__contains__)


def _mostly(page: Page, glyph: Glyph, places: Mask, share: float) -> bool:
    there = places[_uses(page, [glyph])]
    return bool(there.sum() >= max(FEWEST_USES, share * len(there)))
