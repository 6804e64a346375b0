"""Finds the glyphs that number a list's items or mark a note, such as a dingbat font's ① and ❷."""

import numpy as np

from textlayer.evidence.characters import font_rows
from textlayer.evidence.text import line_numbers, words
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page

MARKER_SIZE = 0.85  # of the text's size; smaller digits mark footnotes


def list_labels(page: Page) -> Mask:
    """The lone glyphs of another font that open a line of words, or are small within one."""
    rows = np.flatnonzero(words(page).inked)
    font, size = font_rows(page)[rows], page.sizes[rows]
    # A tab after a label breaks the text's line, but keeps its level.
    opens = np.diff(line_numbers(page)[rows], prepend=-1) != 0
    opens[1:] &= np.abs(np.diff(page.placements.y[rows])) > size[1:] / 2
    line = opens.cumsum() - 1
    begins_run = opens | (np.diff(font, prepend=-1) != 0)
    largest = np.maximum.reduceat(size, np.flatnonzero(opens))[line]
    has_words = np.bincount(line, page.where_text(str.isalpha)[rows] & ~begins_run)[line] > 0
    labels = np.zeros(len(page.placements), bool)
    labels[rows] = (
        begins_run & np.roll(begins_run, -1) & has_words & (opens | (size < MARKER_SIZE * largest))
    )
    return labels
