"""Matches MuPDF's own text with the glyphs that it came from.

MuPDF reorders a right-to-left line and decides on its spaces, but keeps its characters together.
So a stretch of one text is found in the other as an anagram.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textlayer.evidence.text import text_pieces, words
from textlayer.model.glyphs import Ints
from textlayer.model.page import Page, once_per_page

_SPACES = np.array([chr(code).isspace() for code in range(0x3002)])  # the last is U+3000
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class _Index(NamedTuple):
    positions: Ints
    """Where each character other than white space comes from."""
    sums: NDArray[np.uint64]
    """The running sum of their hashes, in which order does not count."""

    def anagrams(self, text: str) -> list[slice]:
        wanted = "".join(text.split())
        if not (length := len(wanted)):
            return []
        total = np.uint64(sum(map(_hash, wanted)) % 2**64)
        starts = (self.sums[length:] - self.sums[:-length] == total).nonzero()[0]
        ends = self.positions[starts].tolist(), self.positions[starts + length - 1].tolist()
        return [slice(first, last + 1) for first, last in zip(*ends, strict=True)]


def _index(text: str) -> _Index:
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    positions = np.flatnonzero(~_SPACES.take(codes, mode="clip"))
    hashes = np.append(0, codes[positions]).astype(np.uint64) * _MIXER
    return _Index(positions, np.cumsum((hashes ^ hashes >> np.uint64(29)) * _MIXER))


@lru_cache(maxsize=1 << 14)
def _hash(character: str) -> int:
    return int(_index(character).sums[-1])


@once_per_page
def extracted_text(page: Page) -> str:
    """It costs a second pass over the page."""
    return page.source.extracted_text()


@once_per_page
def _extracted_index(page: Page) -> _Index:
    return _index(extracted_text(page))


@once_per_page
def _drawn_index(page: Page) -> _Index:
    pieces = text_pieces(page, 0, len(page.placements), [glyph.copied for glyph in page.glyphs])
    rows = np.repeat(np.arange(len(pieces)), np.fromiter(map(len, pieces), np.intp))
    index = _index("".join(pieces))
    return index._replace(positions=rows[index.positions])


def as_extracted(page: Page, drawn: str) -> str | None:
    """Some text in drawing order as MuPDF gives it. None if MuPDF does not keep it together."""
    text = extracted_text(page)

    def whole_words(found: slice) -> int:
        """A stretch that is one letter off is an anagram too, if that letter comes again."""
        around = text[found.start - 1 : found.start], text[found.stop : found.stop + 1]
        return sum(not character.strip() for character in around)

    found = max(_extracted_index(page).anagrams(drawn), key=whole_words, default=None)
    return found and " ".join(text[found].split())


def where_drawn(page: Page, extracted: str) -> list[slice]:
    """The stretches of placements that a line of MuPDF's text may have come from."""
    found = _drawn_index(page).anagrams(extracted)
    return [rows for rows in found if words(page).starts[rows.start]] or found
