"""A page's glyphs as words and lines, the way an extractor hands them over."""

from dataclasses import dataclass

import numpy as np

from textlayer.model.glyphs import Break, Ints, Mask
from textlayer.model.page import Page, once_per_page

PARAGRAPH_CHARACTERS = 20  # anything up to this long may be a heading or a page number

_SEPARATORS = ("", " ", "\n", "\n\n")


@dataclass(frozen=True)
class Words:
    inked: Mask
    """The placements that are on the page and are not white space or an overprint."""
    starts: Mask
    """Those of them that begin a word."""


@once_per_page
def words(page: Page) -> Words:
    placements = page.placements
    spaces = np.fromiter(map(str.isspace, page.texts), bool).take(placements.glyph)
    inked = (placements.said | placements.replaced) & ~spaces & ~placements.clipped
    after_gap = placements.breaks != Break.NONE
    after_gap[1:] |= spaces[:-1] | placements.clipped[:-1]
    return Words(inked, inked & after_gap)


@once_per_page
def word_numbers(page: Page) -> Ints:
    """Each placement's word. Spaces go with the word before."""
    return np.cumsum(words(page).starts)


@once_per_page
def line_numbers(page: Page) -> Ints:
    """Each placement's line, from 1."""
    return np.cumsum(page.placements.breaks >= Break.LINE)


def touching(page: Page, others: Mask) -> tuple[Mask, Mask]:
    """The placements that directly follow one of `others`, and those that directly precede one."""
    joined = page.placements.breaks[1:] == Break.NONE
    return np.append(False, others[:-1] & joined), np.append(others[1:] & joined, False)


@once_per_page
def glyph_count(page: Page) -> int:
    """The glyphs that a share of the page's text is taken over: all but white space."""
    return int(np.count_nonzero(words(page).inked))


@once_per_page
def character_count(page: Page) -> int:
    """The length of the page's text, with each run of white space counted as one."""
    if page.actual_texts:
        return len(" ".join(page_text(page).split()))
    lengths = np.fromiter(map(len, map(str.strip, page.texts)), np.intp)
    characters = int(page.counts @ lengths)
    return characters and characters + max(0, int(np.count_nonzero(words(page).starts)) - 1)


def paragraph_count(page: Page) -> int:
    if not len(page.placements):
        return 0
    found = words(page)
    starts = np.flatnonzero(page.placements.breaks == Break.PARAGRAPH)
    lengths = np.add.reduceat(found.inked.astype(np.intp) + found.starts, starts) - 1
    return int(np.count_nonzero(lengths > PARAGRAPH_CHARACTERS))


@once_per_page
def page_text(page: Page) -> str:
    """What the page says, in drawing order, with U+FFFD where a glyph has no character."""
    pieces = text_pieces(page, 0, len(page.placements), page.texts)
    unplaced = [span.text for span in page.actual_texts if span.start == span.stop]
    return "\n".join(["".join(pieces), *unplaced]).strip()


def text_pieces(page: Page, start: int, stop: int, texts: list[str]) -> list[str]:
    """What each placement adds to the text, if the page's glyphs say `texts`."""
    placements = page.placements
    rows = slice(start, stop)
    said = np.where(placements.said[rows], placements.glyph[rows], len(texts))
    pieces: list[str] = np.array([*texts, ""], object).take(said).tolist()
    for span in page.actual_texts:
        if start <= span.start < min(stop, span.stop):
            pieces[span.start - start] = span.text
    breaks = placements.breaks[rows]
    parted = np.flatnonzero((breaks != Break.NONE) & ~placements.clipped[rows])
    for row, kind in zip(parted.tolist(), breaks[parted].tolist(), strict=True):
        if pieces[row] or kind > Break.SPACE:
            pieces[row] = _SEPARATORS[kind] + pieces[row]
    return pieces
