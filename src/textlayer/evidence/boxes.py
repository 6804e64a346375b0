"""Geometry on arrays of boxes."""

from collections.abc import Iterable

import numpy as np

from textlayer.model.findings import Box
from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.page import Page


def areas(boxes: Floats) -> Floats:
    return (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])


def sides(boxes: Floats) -> Floats:
    """Rows of width and height."""
    return boxes[:, 2:] - boxes[:, :2]


def shorter_sides(boxes: Floats) -> Floats:
    shorter: Floats = np.minimum(boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1])
    return shorter


def centres(boxes: Floats) -> Floats:
    return (boxes[:, :2] + boxes[:, 2:]) / 2


def holds_centres(outer: Floats, inner: Floats) -> Mask:
    """A row for each outer box, saying whether it holds the centre of each inner one."""
    x, y = (inner[:, 0] + inner[:, 2]) / 2, (inner[:, 1] + inner[:, 3]) / 2
    left, top, right, bottom = outer.T[:, :, None]
    held: Mask = (x > left) & (x < right) & (y > top) & (y < bottom)
    return held


def centred_in(outer: Iterable[Box], inner: Floats) -> Mask:
    """The inner boxes whose centre is in some outer box, or on its edge."""
    x, y = (inner[:, 0] + inner[:, 2]) / 2, (inner[:, 1] + inner[:, 3]) / 2
    inside = np.zeros(len(inner), bool)
    for left, top, right, bottom in outer:
        inside |= (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
    return inside


def around_each(boxes: Floats, starts: Ints) -> Floats:
    """A box around each group of consecutive boxes, given the rows at which the groups start."""
    corners = np.empty((len(starts), 4), boxes.dtype)
    np.minimum.reduceat(boxes[:, :2], starts, out=corners[:, :2])
    np.maximum.reduceat(boxes[:, 2:], starts, out=corners[:, 2:])
    return corners if np.isfinite(corners).all() else np.nan_to_num(corners)


def around(page: Page, boxes: Floats, margin: float = 0) -> Box:
    """The part of the page that holds these boxes."""
    left, top = np.maximum(boxes[:, :2].min(axis=0) - margin, 0).tolist()
    right, bottom = (boxes[:, 2:].max(axis=0) + margin).tolist()
    return left, top, min(right, page.width), min(bottom, page.height)
