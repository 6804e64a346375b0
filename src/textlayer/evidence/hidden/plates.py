"""The fills and pictures that lie under and over each glyph."""

from dataclasses import dataclass

import numpy as np

from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.page import Page, once_per_page

MIN_SIDE = 3  # points: anything thinner is a rule or an underline, and hides no letter
RECTANGLE_POINTS = 8  # a path with fewer is a box
MAX_PAIRS = 1_000_000  # of plate and glyph, in memory at once
PAPER = 0xFFFFFF
PICTURE = -2  # in place of a colour, as -1 is for a pattern
_CHANNEL_SHIFTS = np.array([16, 8, 0])


@dataclass(frozen=True)
class Plates:
    """Fills and pictures large enough to hide a letter, in painting order. Row 0 is the paper."""

    box: Floats
    color: Ints
    alpha: Floats
    order: Ints
    solid: Mask
    """Whether it fills its box with its colour."""

    def __len__(self) -> int:
        return len(self.order)


@once_per_page
def plates(page: Page) -> Plates:
    fills, strokes, images = page.drawings, page.strokes, page.images
    paper = np.array([[0, 0, page.width, page.height]], np.float32)
    box = np.concatenate((paper, fills.box, strokes.box, images.box))
    broad = strokes.alpha * (strokes.pen >= 5)
    alpha = np.concatenate((np.ones(1, np.float32), fills.alpha, broad, images.alpha))
    order = np.concatenate(([0], fills.order, strokes.order, images.order))
    color = np.concatenate(([PAPER], fills.color, strokes.color, np.full(len(images), PICTURE)))
    solid = (color >= 0) & (alpha == 1)
    solid[1 : 1 + len(fills)] &= fills.complexity < RECTANGLE_POINTS
    solid[1 + len(fills) :] = False
    kept = (np.minimum(box[:, 2] - box[:, 0], box[:, 3] - box[:, 1]) >= MIN_SIDE) & (alpha > 0)
    kept[0] = True
    rows = np.flatnonzero(kept)
    rows = rows[order[rows].argsort()]
    return Plates(box[rows], color[rows], alpha[rows], order[rows], solid[rows])


@dataclass(frozen=True)
class Stack:
    """For each placement, rows of the plates at its centre, or 0 for none."""

    ground: Ints
    """The last that was painted before it."""
    cover: Ints
    """The last that was painted after it."""
    under_picture: Mask
    """Whether a picture is among those painted after it."""


@once_per_page
def stack(page: Page) -> Stack:
    found, boxes = plates(page), page.placements.boxes
    x, y = (boxes[:, 0] + boxes[:, 2]) / 2, (boxes[:, 1] + boxes[:, 3]) / 2
    order = page.runs.order[page.placements.run]
    ground, cover = np.zeros((2, len(x)), np.intp)
    under_picture = np.zeros(len(x), np.bool_)

    # Only the glyphs level with a plate are paired with it.
    by_height = y.argsort(kind="stable")
    first, last = np.searchsorted(y[by_height], found.box[1:, 1::2].T)
    sizes = last - first
    batches = np.flatnonzero(np.diff(sizes.cumsum() // MAX_PAIRS)) + 1
    for rows in np.split(np.arange(len(sizes)), batches):
        counts = sizes[rows]
        plate = np.repeat(rows + 1, counts)
        offsets = np.repeat(first[rows] - counts.cumsum() + counts, counts)
        glyph = by_height[np.arange(len(plate)) + offsets]
        inside = (x[glyph] >= found.box[:, 0][plate]) & (x[glyph] < found.box[:, 2][plate])
        plate, glyph = plate[inside], glyph[inside]
        later = found.order[plate] > order[glyph]
        np.maximum.at(cover, glyph[later], plate[later])
        np.maximum.at(ground, glyph[~later], plate[~later])
        under_picture[glyph[later & (found.color[plate] == PICTURE)]] = True
    return Stack(ground, cover, under_picture)


def channels(color: Ints) -> Ints:
    levels: Ints = color[..., None] >> _CHANNEL_SHIFTS & 255
    return levels


def grey(color: Ints) -> Floats:
    """The level that a colour has in a render."""
    level: Floats = (channels(color) @ np.array([0.3, 0.59, 0.11])).astype(np.float32)
    return level
