"""The everyday reasons for text to be out of sight: it runs over, was cropped, or shrank."""

import numpy as np

from textlayer.model.glyphs import Break, Mask
from textlayer.model.page import Page

LABEL_LETTERS = 24  # a line with more is a sentence


def overflow(page: Page) -> Mask:
    """The placements on a line that partly shows, as in a table cell that is too narrow."""
    placements = page.placements
    line = (placements.breaks >= Break.LINE).cumsum()
    partly_shown: Mask = (np.bincount(line, ~placements.clipped) > 0)[line]
    return partly_shown


def trimmed(page: Page) -> Mask:
    """The placements that are on the sheet, but cropped away, as printers' notes are."""
    left, top, right, bottom = page.source.sheet()
    x, y = page.placements.x, page.placements.y
    on_page = (x > 0) & (x < page.width) & (y > 0) & (y < page.height)
    in_margin: Mask = (x >= left) & (x <= right) & (y >= top) & (y <= bottom) & ~on_page
    return in_margin


def labels(page: Page) -> Mask:
    """The placements on short lines of a page with drawings, as in a figure that was shrunk."""
    placements = page.placements
    line = (placements.breaks >= Break.LINE).cumsum()
    letters = np.bincount(line, page.where(lambda glyph: glyph.text.isalpha()))
    drawn = bool(len(page.drawings) or page.drawings.strokes)
    short: Mask = (letters <= LABEL_LETTERS)[line] & drawn
    return short
