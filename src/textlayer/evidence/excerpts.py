"""Where some of a page's glyphs are, and what copying them gives."""

from dataclasses import dataclass

import numpy as np

from textlayer.evidence.right_to_left import in_reading_order
from textlayer.evidence.text import copied_text, line_numbers, words
from textlayer.model.findings import Box
from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.page import Page

MAX_BOXES = 30  # enough to find the fault; a garbled page would otherwise list every line
SAMPLE_GLYPHS = 48  # about half a line, which fits a terminal
CONTEXT_GLYPHS = 12  # before the first affected glyph, so that its word can be recognised
JOINING_GLYPHS = 12  # affected glyphs this near on a line share a box


@dataclass(frozen=True)
class Excerpt:
    rows: slice
    """The placements that the sample quotes."""
    sample: str
    boxes: tuple[Box, ...]
    """The sample's own box, then the other affected stretches."""


def excerpt(page: Page, affected: Mask) -> Excerpt:
    """Quotes the line with the most affected placements. There must be at least one."""
    line, rows = line_numbers(page), affected.nonzero()[0]
    worst_line = np.bincount(line[rows]).argmax()
    line_start, line_stop = line.searchsorted([worst_line, worst_line + 1]).tolist()
    first = int(rows[rows.searchsorted(line_start)])
    start = max(line_start, first - CONTEXT_GLYPHS)
    # A word that the sample cut short would look like part of the fault.
    starts = words(page).starts
    start = next((row for row in range(start, first + 1) if starts[row]), start)
    stop = min(line_stop, start + SAMPLE_GLYPHS)
    if stop < line_stop:
        stop = next((row for row in range(stop, stop - CONTEXT_GLYPHS, -1) if starts[row]), stop)
    quoted = slice(start, stop)

    others = rows[(rows < quoted.start) | (rows >= quoted.stop)]
    boxes = enclosing(page.placements.boxes[quoted]), *stretch_boxes(page, others, MAX_BOXES - 1)
    sample = in_reading_order(page, quoted, copied_text(page, quoted.start, quoted.stop))
    return Excerpt(quoted, sample, boxes)


def stretch_boxes(page: Page, rows: Ints, most: int = MAX_BOXES) -> tuple[Box, ...]:
    """A box for each stretch of these placements along a line."""
    if not len(rows):
        return ()
    line = line_numbers(page)[rows]
    apart = (line[1:] > line[:-1]) | (rows[1:] - rows[:-1] > JOINING_GLYPHS)
    edges = [0, *(apart.nonzero()[0][:most] + 1).tolist(), len(rows)][: most + 1]
    return _around_each(page.placements.boxes[rows[: edges[-1]]], edges[:-1])


def enclosing(boxes: Floats) -> Box:
    """The box around some boxes, rounded for a report."""
    return _around_each(boxes, [0])[0]


def _around_each(boxes: Floats, starts: list[int]) -> tuple[Box, ...]:
    corners = np.minimum.reduceat(boxes, starts)
    corners[:, 2:] = np.maximum.reduceat(boxes[:, 2:], starts)
    if not np.isfinite(corners).all():
        corners = np.nan_to_num(corners)
    return tuple(
        (round(left, 1), round(top, 1), round(right, 1), round(bottom, 1))
        for left, top, right, bottom in corners.tolist()
    )
