"""Where some of a page's glyphs are, and what copying them gives."""

from dataclasses import dataclass

import numpy as np

from textlayer.evidence.text import copied_text, words
from textlayer.model.findings import Box
from textlayer.model.glyphs import Break, Floats, Ints, Mask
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
    line = np.cumsum(page.placements.breaks >= Break.LINE)
    rows = np.flatnonzero(affected)
    worst_line = np.bincount(line[rows]).argmax()
    line_start, line_stop = np.searchsorted(line, [worst_line, worst_line + 1]).tolist()
    first = int(rows[line[rows] == worst_line][0])
    start = max(line_start, first - CONTEXT_GLYPHS)
    # A word that the sample cut short would look like part of the fault.
    starts = np.flatnonzero(words(page).starts)
    start = int(min(starts[(starts >= start) & (starts <= first)], default=start))
    stop = min(line_stop, start + SAMPLE_GLYPHS)
    if stop < line_stop:
        stop = int(max(starts[(starts > stop - CONTEXT_GLYPHS) & (starts <= stop)], default=stop))
    quoted = slice(start, stop)

    others = rows[(rows < quoted.start) | (rows >= quoted.stop)]
    boxes = enclosing(page.placements.boxes[quoted]), *stretch_boxes(page, others, MAX_BOXES - 1)
    return Excerpt(quoted, copied_text(page, quoted.start, quoted.stop), boxes)


def stretch_boxes(page: Page, rows: Ints, most: int = MAX_BOXES) -> tuple[Box, ...]:
    """A box for each stretch of these placements along a line."""
    line = np.cumsum(page.placements.breaks >= Break.LINE)[rows]
    cuts = np.flatnonzero((np.diff(line) > 0) | (np.diff(rows) > JOINING_GLYPHS)) + 1
    stretches = np.split(rows, cuts[:most])[:most]
    return tuple(enclosing(page.placements.boxes[stretch]) for stretch in stretches if len(stretch))


def enclosing(boxes: Floats) -> Box:
    """The box around some boxes, rounded for a report."""
    corners = np.nan_to_num(np.concatenate((boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0))))
    left, top, right, bottom = (round(corner, 1) for corner in corners.tolist())
    return left, top, right, bottom
