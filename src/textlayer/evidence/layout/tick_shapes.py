"""Tells from its pixels whether something is a box, and what is in it."""

from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from textlayer.model.glyphs import Mask

CONTRAST = 24  # grey levels between a mark and its box
MARGIN = 3  # pixels around a box
# The rest are in sides of the box.
INSIDE = 0.33  # the radius that is clear of the edge, in a square box or a round one
CLEAR_OF_CORNERS = 0.42  # from the middle of a side; a square's corners may be rounded
OUTLINE_SLACK, MIN_OUTLINE = 0.07, 0.9  # this much of an outline lies this near its ideal
MAX_RIM_INK = 0.04  # around a box: a tick's tail, but not the lines of a chart through a marker
MAX_BEND, MIN_SHORT_ARM = 0.25, 0.15  # of a tick's height
MAX_TICK_INK = 0.4  # of its box; an arrowhead has more
Pixels = NDArray[np.uint8]


class Outline(Enum):
    SQUARE = auto()
    ROUND = auto()


def outline_of(setting: Pixels) -> Outline | None:
    """From the picture of a box with its margin. None unless it is closed and on its own."""
    rim = np.concatenate((setting[0], setting[-1], setting[:, 0], setting[:, -1]))
    paper = float(np.median(rim))
    if _differs(rim, paper).mean() > MAX_RIM_INK:
        return None
    ink = _differs(setting[MARGIN:-MARGIN, MARGIN:-MARGIN], paper)
    # How far in the ink begins from each side: level for a square, and bowed for a circle.
    sides = (ink, ink[::-1], ink.T, ink.T[::-1])
    depths = [np.where(side.any(axis=0), side.argmax(axis=0) / len(side), 0.5) for side in sides]
    along = [np.linspace(-0.5, 0.5, len(depth)) for depth in depths]
    depth, place = np.concatenate(depths), np.concatenate(along)
    tested = np.abs(place) < CLEAR_OF_CORNERS
    for outline, expected in ((Outline.SQUARE, 0), (Outline.ROUND, 0.5 - np.sqrt(0.25 - place**2))):
        if (np.abs(depth - expected)[tested] < OUTLINE_SLACK).mean() >= MIN_OUTLINE:
            return outline
    return None


def _differs(pixels: Pixels, level: float) -> Mask:
    differs: Mask = np.abs(pixels.astype(int) - int(level)) >= CONTRAST
    return differs


def mark_in(pixels: Pixels) -> Mask:
    """What stands out from the inside of a box."""
    y, x = np.ogrid[-0.5 : 0.5 : 1j * pixels.shape[0], -0.5 : 0.5 : 1j * pixels.shape[1]]
    inside = np.hypot(x, y) < INSIDE
    mark: Mask = _differs(pixels, float(np.median(pixels[inside]))) & inside
    return mark


def has_dot(setting: Pixels) -> bool:
    """A radio button that is on: a dot, a clear ring, and the edge."""
    middle = len(setting) // 2, setting.shape[1] // 2
    inked = [_differs(line, setting[0, 0]) for line in (setting[middle[0]], setting[:, middle[1]])]
    return all(np.count_nonzero(np.diff(line)) == 6 for line in inked)


def is_a_bare_tick(setting: Pixels) -> bool:
    """With no box to vouch for it, it must touch nothing, and be two straight slanted strokes."""
    mark = _differs(setting, float(setting[0, 0]))
    if not 0 < mark.mean() < MAX_TICK_INK or mark[[0, -1]].any() or mark[:, [0, -1]].any():
        return False
    ink = mark[:, mark.any(axis=0)]
    depth = -ink[::-1].argmax(axis=0)  # of its lower edge
    corners = [0, int(depth.argmax()), len(depth) - 1]
    off_line = depth - np.interp(np.arange(len(depth)), corners, depth[corners])
    height, short_arm = np.ptp(depth), depth.max() - depth[0]
    is_straight = np.abs(off_line).max() < MAX_BEND * height
    return bool(is_straight and short_arm > MIN_SHORT_ARM * height) and is_a_tick(mark)


def is_a_tick(mark: Mask) -> bool:
    """A short stroke down, and a long one up to the right, with nothing at the top left."""
    y, x = mark.nonzero()
    width, height = np.ptp(x) + 1, np.ptp(y) + 1
    lowest, highest = x[y == y.max()].mean() - x.min(), x[y == y.min()].mean() - x.min()
    left_end = y[x == x.min()].mean() - y.min()
    if (2 * (x - x.min()) < width)[4 * (y - y.min()) < height].any():
        return False
    return bool(0.1 < lowest / width < 0.55 and highest > 0.65 * width and left_end > 0.25 * height)
