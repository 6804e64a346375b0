"""Find the lone digits of a table, which stand too far apart to make lines."""

from __future__ import annotations

import numpy as np

from textlayer.model.glyphs import Floats, Ints, Mask

# A table has at least this many such cells, with the second number in each row and column.
MIN_CELLS, MIN_IN_LINE = 15, 3
# A cell's ink in pixels, and its width over its height: from a figure 1 to two that touch.
HEIGHTS, ASPECTS = (5, 40), (0.15, 2.2)
# Digits are all of one height, within this share of it or a pixel.
SAME_HEIGHT = 0.15
# Columns are closed up to this many heights on each side: together, about a word space.
KEPT_BESIDE = 0.2
# Closing up leaves at most this share of the width. Marks that stand closer had their chance.
CLOSED_UP = 0.6


def cells_among(boxes: Floats) -> Floats:
    """Of boxes in rows of start, top, end and bottom, those of one height in rows and columns."""
    width, height = boxes[2:] - boxes[:2]
    shaped = (height >= HEIGHTS[0]) & (height <= HEIGHTS[1])
    shaped &= (width > ASPECTS[0] * height) & (width < ASPECTS[1] * height)
    if np.count_nonzero(shaped) < MIN_CELLS:
        return boxes[:, :0]
    usual = float(np.median(height[shaped]))
    boxes = boxes[:, shaped & (abs(height - usual) <= max(1, SAME_HEIGHT * usual))]
    start, _, end, bottom = boxes
    in_line = np.minimum(_near(bottom, usual / 4), _near((start + end) / 2, usual * 0.6))
    boxes = boxes[:, in_line >= MIN_IN_LINE]
    if boxes.shape[1] < MIN_CELLS:
        return boxes[:, :0]
    span = boxes[2].max() - boxes[0].min()
    return boxes if len(_columns(boxes, int(boxes[2].max()))) < CLOSED_UP * span else boxes[:, :0]


def closed_up(boxes: Floats, shape: tuple[int, ...]) -> tuple[Ints, Mask]:
    """The columns of pixels that the cells take up, and where the cells are in those."""
    columns, inside = _columns(boxes, shape[1]), np.zeros(shape, np.bool_)
    for start, top, end, bottom in boxes.T.astype(np.intp).tolist():
        inside[top:bottom, max(0, start - 1) : end] = True
    return columns, inside[:, columns]


def _columns(boxes: Floats, width: int) -> Ints:
    reach = KEPT_BESIDE * (boxes[3] - boxes[1])
    starts, ends = (
        edge.clip(0, width).astype(np.intp) for edge in (boxes[0] - reach, boxes[2] + reach)
    )
    steps = np.bincount(starts, minlength=width + 1) - np.bincount(ends, minlength=width + 1)
    return np.flatnonzero(steps.cumsum())


def _near(places: Floats, reach: float) -> Ints:
    """How many places lie within reach of each, itself included."""
    ordered = np.sort(places)
    return ordered.searchsorted(places + reach, "right") - ordered.searchsorted(places - reach)
