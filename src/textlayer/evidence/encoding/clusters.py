"""Finds syllables that no Indic or South-East Asian script can spell."""

import re
from functools import cache
from unicodedata import category, name, normalize

import numpy as np

from textlayer.evidence.characters import font_rows, spelling, uses
from textlayer.evidence.shapes.glyph_matches import matches_of
from textlayer.evidence.text import touching
from textlayer.model.glyphs import Break, Mask, is_printable
from textlayer.model.page import Page, once_per_page

# Devanagari to Lao, Myanmar, and Khmer.
_BLOCKS = (("\u0900", "\u0eff"), ("\u1000", "\u109f"), ("\u1780", "\u17ff"))
# Vowels that are written before their consonant but stored after it.
_LEFT_VOWELS = "िিেৈਿિେெேைെേൈෙෛေេែៃ"
_REPHS = ("र्", "র্", "ર્", "ର୍", "ರ್")  # drawn after the syllable that they begin
_VIRAMAS = "्্੍્୍്្"  # those that join consonants; Tamil's and Sinhala's end a syllable
_NUKTAS = "़়਼઼଼"
_TAG = "\ufdd0"  # no text holds it
_THAI_AND_LAO_VOWELS = "ะาำະາຳ"  # letters to Unicode, yet they cannot begin a syllable
_ALIEN = "#$&<>@-~¡-¬À-ɏ\ufffd\x00-\x08\x0e-\x1f\ue000-\uf8ff"  # never found between two letters
_PUNCTUATION = "!-?"  # with the digits: these may part two letters, but carry no sign
MIN_MISPLACED = 2  # left vowels that begin a word, before a font counts as in drawing order
MARK_WIDTH = 0.1  # ems; a narrower glyph is a mark, set off from the pen by its position


def has_clusters(page: Page) -> bool:
    return uses(page, _BLOCKS[0][0], _BLOCKS[-1][1]) and any(
        uses(page, *block) for block in _BLOCKS
    )


@once_per_page
def broken_clusters(page: Page) -> tuple[Mask, Mask]:
    """The placements that are out of order, and those where a letter is lost or wrong."""
    letter, vowel, mark, independent = _classes()
    text, placements = spelling(page), page.placements

    spacing = placements.advance >= MARK_WIDTH
    shifted_mark = (placements.breaks != Break.NONE) & ~(spacing & np.roll(spacing, 1))
    shifted_mark[0] = False
    stranded = text.matching(rf"(?<!\S)[{mark}{_THAI_AND_LAO_VOWELS}]")
    stranded &= placements.said & ~shifted_mark
    stranded |= text.matching(f"(?<=[{vowel}{independent}])[{_LEFT_VOWELS}]") & placements.said

    left = page.where(lambda glyph: glyph.text[:1] in _LEFT_VOWELS)
    fonts = font_rows(page)
    misplaced = np.bincount(fonts[stranded & left], minlength=len(page.fonts)) >= MIN_MISPLACED
    # Inside a word such a vowel looks legal, but it has joined the wrong consonant all the same.
    moved = left & misplaced[fonts]
    moved[1:] |= moved[:-1].copy()

    # Thai has no spaces to set around a bracket.
    intruders = text.matching(
        f"[{_ALIEN}{_PUNCTUATION}]+[{mark}]|(?<=[{letter}{mark}])(?![][])[{_ALIEN}](?=[{letter}])"
    )
    return moved, (stranded | intruders | _lost_in_words(page, letter + mark)) & ~moved


def in_spoken_order(drawn: list[str]) -> str:
    """The text of some glyphs, with each left vowel and reph where Unicode stores it."""
    letter, _, mark, _ = _classes()
    if not any(_BLOCKS[0][0] <= text <= _BLOCKS[-1][1] for text in drawn):
        return "".join(drawn)
    # Only a glyph of its own is out of place, so each of those is tagged.
    text = "".join(_TAG * (t in _REPHS or t in tuple(_LEFT_VOWELS)) + t for t in drawn)
    nukta, virama = f"[{_NUKTAS}]?", f"[{_VIRAMAS}]"
    cluster = f"(?:[{letter}]{nukta}{virama})*[{letter}]{nukta}"
    text = re.sub(f"{_TAG}([{_LEFT_VOWELS}])({cluster})", r"\2\1", text)
    text = re.sub(f"({cluster}[{mark}]*){_TAG}({'|'.join(_REPHS)})", r"\2\1", text)
    return normalize("NFC", text.replace(_TAG, ""))


def _lost_in_words(page: Page, script: str) -> Mask:
    """Glyphs that touch a letter of these scripts, and have ink but say nothing, or a space."""
    native = [glyph for glyph in page.glyphs if glyph.text and glyph.text[0] in script]
    fonts = {glyph.font for glyph in native if glyph.font.embedded}  # a substitute has other glyphs
    silent = [
        glyph
        for glyph in page.glyphs
        if glyph.font in fonts and (glyph.text.isspace() or not all(map(is_printable, glyph.text)))
    ]
    matches = matches_of(page, silent)
    lost = {glyph for glyph in silent if matches[glyph].shape.strip()}
    if not lost:
        return np.zeros(len(page.placements), bool)
    after, before = touching(page, page.where(set(native).__contains__))
    found: Mask = page.where(lost.__contains__) & (after | before)
    return found & ~page.invisible  # an OCR font is all boxes


@cache
def _classes() -> tuple[str, str, str, str]:
    """Letters, vowel signs, all dependent signs, and the vowels that stand on their own."""
    characters = [chr(c) for first, last in _BLOCKS for c in range(ord(first), ord(last) + 1)]
    letters = [c for c in characters if category(c) == "Lo"]
    marks = [c for c in characters if category(c) in ("Mn", "Mc")]
    return (
        "".join(letters),
        "".join(c for c in marks if "VOWEL SIGN" in name(c)),
        "".join(marks),
        "".join(c for c in letters if c < "\u0e00" and re.search(r"LETTER [AEIOU]+$", name(c))),
    )
