"""The edges of a page, where logos, letterheads and ornaments go."""

from __future__ import annotations

import numpy as np

from textlayer.evidence.text import words
from textlayer.model.glyphs import Floats, Mask
from textlayer.model.page import Page, once_per_page

# Shares of the page's height and width.
HEAD, FOOT, SIDE = 0.14, 0.11, 0.16
# A heading may stand lower than this, just inside the usual margin.
ABOVE_HEADINGS = 0.07


def in_margin(page: Page, boxes: Floats, head: float = HEAD) -> Mask:
    """The boxes that lie wholly at one edge, if the page's live text is in the middle."""
    left, top, right, bottom = boxes.T
    at_edge: Mask = (
        (bottom < head * page.height)
        | (top > (1 - FOOT) * page.height)
        | (right < SIDE * page.width)
        | (left > (1 - SIDE) * page.width)
    )
    return at_edge if at_edge.any() and _has_body(page) else np.zeros_like(at_edge)


@once_per_page
def _has_body(page: Page) -> bool:
    """Whether the live text is more than a stamp or a footer, which stand at an edge themselves."""
    inked = words(page).inked
    x, y = page.placements.x[inked] / page.width, page.placements.y[inked] / page.height
    return bool(
        4 * np.count_nonzero((y > HEAD) & (y < 1 - FOOT) & (abs(x - 0.5) < 0.5 - SIDE)) > len(y)
    )
