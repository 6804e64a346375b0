"""Geometry on arrays of boxes."""

import numpy as np

from textlayer.model.findings import Box
from textlayer.model.glyphs import Floats, Mask
from textlayer.model.page import Page


def areas(boxes: Floats) -> Floats:
    return (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])


def centres(boxes: Floats) -> Floats:
    return (boxes[:, :2] + boxes[:, 2:]) / 2


def holds_centres(outer: Floats, inner: Floats) -> Mask:
    """A row for each outer box, saying whether it holds the centre of each inner one."""
    x, y = centres(inner).T
    left, top, right, bottom = outer.T[:, :, None]
    held: Mask = (x > left) & (x < right) & (y > top) & (y < bottom)
    return held


def around(page: Page, boxes: Floats, margin: float = 0) -> Box:
    """The part of the page that holds these boxes."""
    left, top = np.maximum(boxes[:, :2].min(axis=0) - margin, 0).tolist()
    right, bottom = (boxes[:, 2:].max(axis=0) + margin).tolist()
    return left, top, min(right, page.width), min(bottom, page.height)
