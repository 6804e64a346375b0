"""Geometry on arrays of boxes."""

from textlayer.model.glyphs import Floats, Mask


def areas(boxes: Floats) -> Floats:
    return (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])


def holds_centres(outer: Floats, inner: Floats) -> Mask:
    """A row for each outer box, saying whether it holds the centre of each inner one."""
    x, y = (inner[:, :2] + inner[:, 2:]).T / 2
    left, top, right, bottom = outer.T[:, :, None]
    held: Mask = (x > left) & (x < right) & (y > top) & (y < bottom)
    return held
