"""Finds the numbered caption under a picture. A table's stands above it, and a passage has none."""

import re

import numpy as np

from textlayer.evidence.ink.margins import in_margin
from textlayer.evidence.text import line_numbers, text_pieces, words
from textlayer.model.findings import Box
from textlayer.model.page import Page

# In ems: how far below the picture its baseline may lie, and how far off the picture's middle.
REACH, OFF_CENTRE = 4, 2
# In any language: one word, and a small number such as 7 or 4.5.
_LABEL = r"\s*[^\d\s]{1,12} ?\d{1,2}(?!\d)"


def has_numbered_caption(page: Page, picture: Box) -> bool:
    """Whether the next live line is such a label, and is centred, as a line of prose is not."""
    left, _, right, bottom = picture
    placements, inked = page.placements, words(page).inked
    below = inked & (placements.y > bottom) & (placements.y < bottom + REACH * page.sizes)
    rows = np.flatnonzero(below & (placements.x > left) & (placements.x < right))
    if not len(rows):
        return False
    line, nearest = line_numbers(page), rows[placements.y[rows].argmin()]
    start, stop = line.searchsorted([line[nearest], line[nearest] + 1]).tolist()
    boxes, slack = placements.boxes[start:stop], OFF_CENTRE * page.sizes[nearest]
    first, last = boxes[:, 0].min(), boxes[:, 2].max()
    return bool(
        abs(first + last - left - right) / 2 < slack
        and first > placements.x[inked].min() + slack
        and not in_margin(page, boxes).all()  # a page's number
        and re.match(_LABEL, "".join(text_pieces(page, start, stop, page.texts)))
    )
