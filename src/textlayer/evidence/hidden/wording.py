"""What some of a page's glyphs spell, and whether that amounts to a word."""

import re

import numpy as np

from textlayer.evidence.text import words
from textlayer.model.glyphs import Break, Mask, is_printable
from textlayer.model.page import Page, once_per_page
from textlayer.model.scripts import is_wide

WORD_LETTERS = 3  # fewer may be a mark or a label. A Chinese character counts as two.


@once_per_page
def says_something(page: Page) -> Mask:
    """The placements that give some extractor more than white space."""
    placements = page.placements
    says = words(page).inked.copy()
    if placements.clipped.any():
        says |= placements.clipped & page.where_any(lambda glyph: not glyph.text.isspace())
    for span in page.actual_texts:
        if span.text.strip() and not says[span.start : span.stop].any():
            says[span.start : span.stop] = True
    return says


def text_of(page: Page, chosen: Mask, actual_text: bool = True) -> str:
    """The text of these placements, with a space wherever they stand apart."""
    placements, rows = page.placements, np.flatnonzero(chosen)
    texts = [page.glyphs[glyph].copied for glyph in placements.glyph[rows].tolist()]
    if actual_text and page.actual_texts:
        bounds = rows.searchsorted([(span.start, span.stop) for span in page.actual_texts])
        for span, (first, stop) in zip(page.actual_texts, bounds.tolist(), strict=True):
            if first < stop and span.text.strip():
                texts[first:stop] = [span.text] + [""] * (stop - first - 1)
    apart = (np.diff(rows, prepend=-2) > 1) | (placements.breaks[rows] != Break.NONE)
    pieces = zip(texts, apart.tolist(), strict=True)
    return "".join(" " + text if gap and text else text for text, gap in pieces).strip()


def real_words(page: Page, chosen: Mask, letters: int = WORD_LETTERS) -> int:
    """How many words these placements have, by their ActualText or else by their own glyphs."""
    if not chosen.any():
        return 0
    return count_real_words(text_of(page, chosen), letters) or (
        count_real_words(text_of(page, chosen, actual_text=False), letters)
        if page.actual_texts
        else 0
    )


def count_real_words(text: str, letters: int = WORD_LETTERS) -> int:
    """Words and numbers of at least so many characters. XXXX and ____ are none, but 777 is."""
    count = 0
    for word in re.split("[ \n]", text):
        # A glyph with no known text may be a letter too.
        kept = [c for c in word if c.isalnum() or not is_printable(c)]
        length = sum(1 + is_wide(c) for c in kept)
        count += length >= letters and (
            len(set(kept)) > 1 or kept[0].isdigit() or length == 2 > len(kept)
        )
    return count
