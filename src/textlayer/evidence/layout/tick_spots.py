"""The places where a tick or its box could be, going by the bounds of what is drawn there."""

from dataclasses import dataclass

import numpy as np

from textlayer.evidence.boxes import centres, holds_centres, sides
from textlayer.evidence.text import words
from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.page import Page

SIDES = (6, 40)  # points, of the longer one
# How far the sides of a box may differ, or the sizes and places of two boxes of one form.
SQUARE = 0.15
OBLONG, EXACT = 0.45, 0.03  # the same for the sides of a tick, and of an icon of a box
MAX_PIECES = 8  # in a box, with its own fill, edge and bevels; more make a hatching or an icon
# A form repeats a few marks. A plan or a map has more of them, or more sizes to the half point.
MAX_SPOTS, MAX_SIZES = 1000, 30
TICK_POINTS, DOT_POINTS = 40, 60  # their paths have no more, even if they are drawn in many arcs
TOUCHING = 0.5  # points
# The rest are in sides of the spot.
LEAST_MARK, STICKING_OUT, OFF_CENTRE = 0.2, 0.5, 0.25
MARK_INSET = 0.12  # a box's own fill and bevels begin nearer to its edge
LABEL_DISTANCE = 2.5  # unless the box is in a table
CLEAR_SPACE = 0.45  # to the left and right of a box; a column of boxes may touch

_PAIRS_AT_ONCE = 1 << 22


@dataclass(frozen=True)
class Spots:
    """Columns with a row for each small, squarish stack of paths or pictures that stands alone."""

    boxes: Floats
    points: Ints
    """Of all its paths together. Two spots with as many look alike, unless they are pictures."""
    is_picture: Mask
    marked: Mask
    """Whether it is a square or round frame with something as simple as a tick drawn in it."""
    may_be_empty: Mask
    may_be_icon: Mask
    """Whether it is one square path or picture, which may have its tick built in."""
    may_be_tick: Mask

    def in_line(self) -> Mask:
        """For each pair, whether the two are of one size, and in one row or column."""
        side = self.boxes[:, 3] - self.boxes[:, 1]
        offset = abs(self.boxes[:, None, :2] - self.boxes[:, :2])
        alike = np.maximum(offset.min(axis=2), abs(side[:, None] - side)) < SQUARE * side
        return np.asarray(alike & ~np.eye(len(side), dtype=bool))


def find_spots(page: Page, lost: Mask) -> Spots | None:
    """`lost` are the placements that say nothing, each of which may be the mark in a box."""
    if not (page.path_count or page.images):
        return None
    drawn = np.concatenate((page.path_boxes, page.images.box))
    width, height = sides(drawn).T
    longer = np.maximum(width, height)
    oblong = abs(width - height) / longer.clip(1)
    small = (longer >= SIDES[0]) & (longer <= SIDES[1]) & (oblong < OBLONG)
    rows = np.flatnonzero(small)
    if not 0 < len(rows) <= MAX_SPOTS or len(set((2 * longer[rows]).round().tolist())) > MAX_SIZES:
        return None
    rows = _outermost(drawn, rows[np.lexsort((-width[rows], oblong[rows] >= SQUARE))])
    text = words(page).inked & ~lost & ~page.invisible
    rows = rows[_are_free(drawn[rows], page.placements.boxes[text])]
    if not len(rows):
        return None

    pieces = np.concatenate((drawn, page.placements.boxes[lost]))
    points = np.zeros(len(pieces), np.intp)
    points[: page.path_count] = page.path_points
    spot, piece = _near(drawn[rows], pieces)
    own, central, inset, crowds = _places(drawn[rows[spot]], pieces[piece])

    def total(values: Ints | Mask) -> Ints:
        return np.bincount(spot, values, len(rows)).astype(np.intp)

    count, is_square = total(own), oblong[rows] < SQUARE
    # Past a fill and an edge, the pieces that fill a box are the strokes of a cross.
    marked = is_square & ((total(inset & (points[piece] <= DOT_POINTS)) > 0) | (total(central) > 2))
    is_box = np.concatenate((page.fills.is_box, page.strokes.is_box, [False] * len(page.images)))
    columns = (
        drawn[rows],
        total(own * points[piece]),
        rows >= page.path_count,
        marked,
        is_square & (total(inset) == 0),
        (count == 1) & (oblong[rows] < EXACT),
        (total(central) == 1) & (is_box[rows] == 0) & (points[rows] <= TICK_POINTS),
    )
    alone = (total(crowds) == 0) & (count <= MAX_PIECES)
    return Spots(*(column[alone] for column in columns)) if alone.any() else None


def _outermost(boxes: Floats, rows: Ints) -> Ints:
    """The first of `rows` in each stack: a box's fill, edge and mark are all small."""
    return rows[~np.triu(holds_centres(boxes[rows], boxes[rows]), 1).any(axis=0)]


def _are_free(frames: Floats, glyphs: Floats) -> Mask:
    """Those that have no text in them, and some on their line or the next."""
    x, y = centres(glyphs).T
    ranked = y.argsort(kind="stable")  # text is nearly in order already
    x, y = x[ranked], y[ranked]
    reach = LABEL_DISTANCE * (frames[:, 3] - frames[:, 1])
    first, last = y.searchsorted([frames[:, 1] - reach, frames[:, 3] + reach])
    spans = zip(frames.tolist(), *y.searchsorted(frames[:, 1::2].T).tolist(), strict=True)
    holds = [((x[a:b] > left) & (x[a:b] < right)).any() for (left, _, right, _), a, b in spans]
    return np.asarray((last > first) & ~np.array(holds))


def _near(frames: Floats, pieces: Floats) -> tuple[Ints, Ints]:
    """The pairs of a frame and a piece that reaches into it, or into the space beside it."""
    space = CLEAR_SPACE * (frames[:, 3:] - frames[:, 1:2])
    reach = frames + space * (-1, 0, 1, 0) + (0, -TOUCHING, 0, TOUCHING)
    pairs, step = [], max(1, _PAIRS_AT_ONCE // len(pieces))
    for start in range(0, len(frames), step):
        left, top, right, bottom = reach[start : start + step].T[:, :, None]
        near = (pieces[:, 1] < bottom) & (pieces[:, 3] > top)
        near &= (pieces[:, 0] < right) & (pieces[:, 2] > left)
        pairs.append(np.argwhere(near) + np.array([start, 0]))
    frame, piece = np.concatenate(pairs).T
    return frame, piece


def _places(frames: Floats, pieces: Floats) -> tuple[Mask, Mask, Mask, Mask]:
    """For each pair: whether the piece belongs to the frame, lies in its middle, is inset there, or
    crowds it, as a line does its arrowhead or marker, and an outlined letter does the next."""
    side = frames[:, 3] - frames[:, 1]
    outwards = (pieces - frames) * (-1, -1, 1, 1)  # in points, on each side
    beyond, off = outwards / side[:, None], abs(centres(pieces) - centres(frames)) / side[:, None]
    shorter, longer = np.sort(sides(pieces)).T / side
    own, is_thin = beyond.max(axis=1) <= STICKING_OUT, shorter < LEAST_MARK
    central = own & ~is_thin & (off.max(axis=1) < OFF_CENTRE)
    inset = central & (abs(beyond).max(axis=1) > MARK_INSET)
    touches = (pieces[:, 0] < frames[:, 2] + TOUCHING) & (pieces[:, 2] > frames[:, 0] - TOUCHING)
    is_beside = ~own & (beyond.min(axis=1) < 0) & (off[:, 1] < 1 / 2)
    return own, central, inset, is_beside & np.where(longer > 2, touches, ~is_thin)
