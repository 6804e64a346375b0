"""Unseen glyphs whose character shows on the same spot, as under a shadow or a halo."""

import numpy as np

from textlayer.evidence.groups import most_of
from textlayer.evidence.text import word_numbers
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page

SAME_SPOT = 0.3  # ems
_BITS = 21  # for each of character, x and y in one key
_NEAR = [(across << _BITS) + down for across in (-1, 0, 1) for down in (-1, 0, 1)]


def shown_on_the_spot(page: Page, unseen: Mask, shown: Mask) -> Mask:
    placements, rows = page.placements, np.flatnonzero(unseen)
    found = np.zeros(len(placements), np.bool_)
    if not (len(rows) and shown.any()):
        return found
    character = np.array([ord(glyph.text[:1] or " ") for glyph in page.glyphs])[placements.glyph]
    cell = SAME_SPOT * max(1.0, float(np.median(page.sizes[rows])))
    x, y = (
        np.nan_to_num(position / cell).clip(-1, 1 << _BITS - 1).astype(np.int64)
        for position in (placements.x, placements.y)
    )
    keys = (character << 2 * _BITS) + (x << _BITS) + y
    seen, near = np.sort(keys[shown]), keys[rows, None] + _NEAR
    matched = (seen.take(seen.searchsorted(near), mode="clip") == near).any(axis=1)
    # One letter may meet its like by chance, but not most of a word.
    found[rows] = most_of(word_numbers(page)[rows], matched)
    return found
