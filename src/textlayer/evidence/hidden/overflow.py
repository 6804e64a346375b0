"""The everyday reasons for text to be out of sight: it runs over, was cropped, or shrank."""

import numpy as np

from textlayer.evidence.characters import letter_weights
from textlayer.evidence.figures import MIN_MARKS
from textlayer.evidence.text import line_numbers
from textlayer.model.glyphs import Break, Mask
from textlayer.model.page import Page

LABEL_LETTERS = 24  # a line with more is a sentence
PARAGRAPH_PITCH = 2  # ems; lines that start this close on both sides are a paragraph's


def overflow(page: Page) -> Mask:
    """The placements on a line that partly shows, as in a table cell that is too narrow."""
    placements = page.placements
    line = line_numbers(page)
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
    """The placements on short, scattered lines among drawings, as in a figure that was shrunk."""
    placements = page.placements
    line, first = line_numbers(page) - 1, np.flatnonzero(placements.breaks >= Break.LINE)
    letters = np.bincount(line, letter_weights(page)[placements.glyph])
    hops = np.hypot(np.diff(placements.x[first]), np.diff(placements.y[first]))
    follows = hops < PARAGRAPH_PITCH * page.runs.size[placements.run[first[1:]]]
    stacked = np.append(False, follows) & np.append(follows, False)
    among_drawings = len(page.drawings) + len(page.strokes) >= MIN_MARKS
    scattered: Mask = ((letters <= LABEL_LETTERS) & ~stacked)[line] & among_drawings
    return scattered
