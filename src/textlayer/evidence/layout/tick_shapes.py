"""Tells from its pixels whether something is a box, and what is in it."""

from enum import Enum, IntEnum, auto

import numpy as np
from numpy.typing import NDArray

from textlayer.model.bitmap import Bitmap
from textlayer.model.glyphs import Mask

CONTRAST = 24  # grey levels between a mark and its box
MAX_TINT = 64  # the same inside an empty box; a darker one is a swatch or a plot's marker
MARGIN = 3  # pixels around a box
# The rest are in sides of the box.
INSIDE = 0.33  # the radius that is clear of the edge, in a square box or a round one
CLEAR_OF_CORNERS = 0.42  # from the middle of a side; a square's corners may be rounded
OUTLINE_SLACK, MIN_OUTLINE = 0.07, 0.9  # this much of an outline lies this near its ideal
MAX_RIM_INK = 0.04  # around a box: a tick's tail, but not the lines of a chart through a marker
MAX_BEND, MIN_SHORT_ARM = 0.25, 0.15  # of a tick's height
MAX_TICK_INK = 0.4  # of its box; an arrowhead has more
GLYPH_EDGE, GLYPH_EDGE_INK = 0.1, 0.75  # each side of a glyph that is a box is this full
GLYPH_OBLONG = 0.3
Pixels = NDArray[np.uint8]


class Look(IntEnum):
    OTHER = auto()
    EMPTY = auto()
    """A square box."""
    MARKED = auto()
    """A square box with a cross, a dot or anything else in it."""
    TICKED = auto()
    RING = auto()
    DOTTED = auto()
    """A ring with a dot or a tick in it."""
    BARE_TICK = auto()


def look_of(setting: Pixels) -> Look:
    """From the picture of a spot with its margin."""
    if min(setting.shape) <= 3 * MARGIN or min((setting := _trimmed(setting)).shape) <= 3 * MARGIN:
        return Look.OTHER
    if not (outline := outline_of(setting)):
        return Look.BARE_TICK if is_a_bare_tick(setting) else Look.OTHER
    mark = mark_in(setting[MARGIN:-MARGIN, MARGIN:-MARGIN])
    is_tick = mark.any() and is_a_tick(mark)
    is_square = outline is Outline.SQUARE
    if is_square and mark.any():
        return Look.TICKED if is_tick else Look.MARKED
    if not is_square and (is_tick or has_dot(setting)):
        return Look.DOTTED
    middle = setting[len(setting) // 2, setting.shape[1] // 2]
    if mark.any() or abs(int(middle) - int(setting[0, 0])) > MAX_TINT:
        return Look.OTHER
    return Look.EMPTY if is_square else Look.RING


def glyph_look(bitmap: Bitmap | None) -> Look:
    """A symbol font's box may have a shadow, and its tick may stick out."""
    if not (bitmap and bitmap.ink) or abs(bitmap.width / bitmap.height - 1) >= 2 * GLYPH_OBLONG:
        return Look.OTHER
    pixels = np.frombuffer(bitmap.ink, np.uint8).reshape(bitmap.height, bitmap.width)
    ink, edge = pixels > CONTRAST, 1 + round(GLYPH_EDGE * bitmap.height)
    sides = ink.T[:edge], ink.T[-2 * edge :], ink[:edge], ink[-edge:]
    is_square = abs(bitmap.width / bitmap.height - 1) < GLYPH_OBLONG
    if is_square and min(side.any(axis=0).mean() for side in sides) >= GLYPH_EDGE_INK > ink.mean():
        return Look.MARKED if mark_in(pixels).any() else Look.EMPTY
    stands = 2 * bitmap.top > bitmap.height  # TeX's root sign hangs from its baseline
    return Look.BARE_TICK if stands and is_a_bare_tick(np.pad(pixels, MARGIN)) else Look.OTHER


def _trimmed(setting: Pixels) -> Pixels:
    """A picture of a box may have a margin of its own."""
    ink = _differs(setting[MARGIN:-MARGIN, MARGIN:-MARGIN], setting[0, 0])
    if not ink.any():
        return setting[:0]
    (top, bottom), (left, right) = (np.flatnonzero(ink.any(axis))[[0, -1]] for axis in (1, 0))
    return setting[top : bottom + 1 + 2 * MARGIN, left : right + 1 + 2 * MARGIN]


class Outline(Enum):
    SQUARE = auto()
    ROUND = auto()


def outline_of(setting: Pixels) -> Outline | None:
    """From the picture of a box with its margin. None unless it is closed and on its own."""
    rim = setting[:, [0, -1]]  # above and below, the next box may touch it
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
    ink = np.pad(_differs(setting[MARGIN:-MARGIN, MARGIN:-MARGIN], setting[0, 0]), 1)
    lines = ink[len(ink) // 2], ink[:, ink.shape[1] // 2]
    return all(np.count_nonzero(np.diff(line)) == 6 for line in lines)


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
