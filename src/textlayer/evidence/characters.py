"""Views of a page's characters, from those that cost nothing to those that need a gate."""

import re
from bisect import bisect_left
from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textlayer.evidence.text import text_pieces
from textlayer.model.glyphs import REPLACEMENT, Floats, Glyph, Ints, Mask
from textlayer.model.page import Page, once_per_page
from textlayer.model.scripts import is_wide

_ASCII = frozenset(map(chr, range(128)))
_CASED_SCRIPTS_END = 0x590  # Latin, Greek, Cyrillic and Armenian come before Hebrew


@once_per_page
def beyond_ascii(page: Page) -> list[str]:
    return sorted(page.alphabet - _ASCII)


def uses(page: Page, first: str, last: str) -> bool:
    """Whether the page has a character from a range beyond ASCII."""
    characters = beyond_ascii(page)
    at = bisect_left(characters, first)
    return at < len(characters) and characters[at] <= last


@once_per_page
def initials(page: Page) -> str:
    """The first character of each of the page's glyphs."""
    return "".join([text[:1] or REPLACEMENT for text in page.texts])


@once_per_page
def code_points(page: Page) -> NDArray[np.uint32]:
    return np.frombuffer(initials(page).encode("utf-32-le"), np.uint32)


@once_per_page
def widths(page: Page) -> Floats:
    """The advance of each of the page's glyphs, in ems."""
    found = np.zeros(len(page.glyphs), np.float32)
    found[page.placements.glyph] = page.placements.advance
    return found


@once_per_page
def lower_case(page: Page) -> Mask:
    """The placements that are small letters of a script with capitals."""
    return _lower_case_table().take(code_points(page), mode="clip").take(page.placements.glyph)


@once_per_page
def cased_letters(page: Page) -> Mask:
    """The said placements that are letters of a script with capitals, and so with spaces."""
    table = np.fromiter(map(str.isalpha, initials(page)), bool)
    table &= code_points(page) < _CASED_SCRIPTS_END
    letters: Mask = table.take(page.placements.glyph) & page.placements.said
    return letters


@cache
def _lower_case_table() -> Mask:
    return np.array([chr(code).islower() for code in range(_CASED_SCRIPTS_END + 1)])


@once_per_page
def font_rows(page: Page) -> Ints:
    """Each placement's index among the page's fonts."""
    return page.runs.font.take(page.placements.run)


def text_of_font(page: Page, index: int) -> str:
    """What one of the page's fonts says."""
    characters, fonts = _characters_and_fonts(page)
    return str(characters[fonts == index].tobytes(), "utf-32-le")


@once_per_page
def _characters_and_fonts(page: Page) -> tuple[NDArray[np.uint32], Ints]:
    text, rows, _ = spelling(page)
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32), font_rows(page)[rows]


def glyphs_at(page: Page, placements: Mask) -> list[Glyph]:
    """The distinct glyphs of some placements."""
    present = np.bincount(page.placements.glyph[placements])
    return [page.glyphs[index] for index in np.flatnonzero(present).tolist()]


def kinds_in_font(page: Page, placements: Mask) -> Ints:
    """For each placement, how many distinct glyphs its font has among some placements."""
    kinds = Counter(glyph.font for glyph in glyphs_at(page, placements))
    return np.array([kinds[font] for font in page.fonts], np.intp).take(font_rows(page))


def unless_empty(mask: Mask) -> Mask | None:
    return mask if mask.any() else None


def mask_of(page: Page, rows: Ints | list[int]) -> Mask:
    mask = np.zeros(len(page.placements), bool)
    mask[rows] = True
    return mask


class Spelling(NamedTuple):
    """The page's text in drawing order, with the placement that each character comes from."""

    text: str
    rows: Ints
    placements: int

    def matching(self, pattern: str) -> Mask:
        return self.covering([match.span() for match in re.finditer(pattern, self.text)])

    def covering(self, spans: list[tuple[int, int]]) -> Mask:
        mask = np.zeros(self.placements, bool)
        for start, stop in spans:
            mask[self.rows[start] : self.rows[stop - 1] + 1] = True
        return mask


@once_per_page
def spelling(page: Page) -> Spelling:
    pieces = text_pieces(page, 0, len(page.placements), page.texts)
    lengths = np.fromiter(map(len, pieces), np.intp, len(pieces))
    return Spelling("".join(pieces), np.repeat(np.arange(len(pieces)), lengths), len(pieces))


@once_per_page
def letter_weights(page: Page) -> Ints:
    """Each glyph's letters and digits. A Chinese or Korean character says as much as two."""
    weights = [sum(1 + is_wide(c) for c in glyph.text if c.isalnum()) for glyph in page.glyphs]
    return np.array(weights, np.intp)
