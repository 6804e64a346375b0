"""The edges of a page, where logos, letterheads and ornaments go."""

from __future__ import annotations

import numpy as np

from textlayer.evidence.text import glyph_count, words
from textlayer.model.glyphs import Floats, Mask
from textlayer.model.page import Page, once_per_page

# Shares of the page's height and width.
HEAD, FOOT, SIDE = 0.14, 0.11, 0.16
# Points. A larger sheet has no wider margins.
LARGEST_SHEET = 2000
# A heading may stand lower than this, just inside the usual margin.
ABOVE_HEADINGS = 0.07
# With no more than this share between the margins, live text is only a stamp or a footer.
BODY_SHARE = 0.25


def in_margin(page: Page, boxes: Floats, head: float = HEAD) -> Mask:
    """The boxes that lie wholly at one edge, if the page's live text is in the middle."""
    left, top, right, bottom = boxes.T
    width, height = min(page.width, LARGEST_SHEET), min(page.height, LARGEST_SHEET)
    at_edge: Mask = (
        (bottom < head * height)
        | (top > page.height - FOOT * height)
        | (right < SIDE * width)
        | (left > page.width - SIDE * width)
    )
    return at_edge if at_edge.any() and has_body(page) else np.zeros_like(at_edge)


def has_body(page: Page) -> bool:
    return body_glyphs(page) > BODY_SHARE * glyph_count(page)


@once_per_page
def body_glyphs(page: Page) -> int:
    """The live glyphs between the margins."""
    inked = words(page).inked
    x, y = page.placements.x[inked] / page.width, page.placements.y[inked] / page.height
    return int(np.count_nonzero((y > HEAD) & (y < 1 - FOOT) & (abs(x - 0.5) < 0.5 - SIDE)))
