"""Cuts words out of a picture, levels them and brings them to one size."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from textlayer.model.glyphs import Floats, Mask

# A first cut has this many rows, and reaches this many ems above and below a word's middle.
CUT_ROWS, REACH = 32, 1.0
# It has this many columns for each of the finished strip.
OVERSAMPLING = 1.5
# A finished strip has this many rows, over this many standard deviations of its ink each way.
ROWS, SPREAD = 16, 2.3
# A line ends at a row that comes within this share of the fullest row's ink of the emptiest.
LINE_INK = 0.04
STRAY = 0.02  # of a word's levels at each extreme, which may be specks
LIGHT_INK = 1.5  # ink is light only if the light levels stand out this much more than the dark
# Paper's grain stays under this share of the ink's strength.
GRAIN = 0.2


@dataclass(frozen=True)
class Frames:
    """Where words lie in a picture, in pixels: a row of x and y for each."""

    start: Floats
    """Halfway up the left edge."""
    along: Floats
    """From there to the right edge."""
    down: Floats
    """An em towards the foot of the letters."""


def cut(pixels: NDArray[np.uint8], frames: Frames, columns: int) -> Floats:
    """Each word's grey levels, as rows and columns, for a strip of this many columns."""
    across = np.linspace(0, 1, round(columns * OVERSAMPLING), dtype=np.float32)
    down = np.linspace(-REACH, REACH, CUT_ROWS, dtype=np.float32)[:, None]
    x, y = (
        (
            frames.start[:, axis, None, None]
            + frames.along[:, axis, None, None] * across
            + frames.down[:, axis, None, None] * down
            - 0.5
        ).clip(0, max(0, side - 1.01))
        for axis, side in enumerate(pixels.shape[::-1])
    )
    column, row = np.floor(x), np.floor(y)
    x -= column
    y -= row
    width = pixels.shape[1]
    at = (row.astype(np.int32) * width + column.astype(np.int32)).astype(np.intp)
    a, b, c, d = (
        pixels.take(at + step, mode="clip").astype(np.float32) for step in (0, 1, width, width + 1)
    )
    upper, lower = a + (b - a) * x, c + (d - c) * x
    levels: Floats = upper + (lower - upper) * y
    return levels


def ink_of(levels: Floats) -> Floats:
    """Ink from 0 to 1, whether it is darker or lighter than its paper."""
    ordered = np.sort(levels[:, 2:-2:2, ::2].reshape(len(levels), -1), axis=1)
    count = ordered.shape[1]
    dark, middle, light = (ordered[:, int(count * share)] for share in (STRAY, 0.5, 1 - STRAY))
    light_ink = light - middle > LIGHT_INK * (middle - dark)
    paper = np.where(light_ink, ordered[:, count // 4], ordered[:, 3 * count // 4])
    contrast = np.where(light_ink, light, dark) - paper
    ink = (levels - paper[:, None, None]) / np.where(contrast, contrast, 255)[:, None, None]
    above_grain: Floats = ((ink - GRAIN) / (1 - GRAIN)).clip(0, 1)
    return above_grain


def strips(ink: Floats, columns: int, margin: int = 0) -> Floats:
    """Each word alone, as columns of `ROWS` values with no mean and a length of about 1.

    `margin` columns at each end may be a neighbour's, and do not count towards the word's height.
    """
    points, skipped = ink.shape[2], round(margin * OVERSAMPLING)
    profile = ink[:, :, skipped : points - skipped].sum(axis=2)
    rows, own = np.arange(CUT_ROWS, dtype=np.float32), _own_line(profile)
    weight = profile * own + 1e-6
    weight /= weight.sum(axis=1, keepdims=True)
    middle = (weight @ rows)[:, None]
    spread = np.sqrt((weight * (rows - middle) ** 2).sum(axis=1, keepdims=True)).clip(1)
    centres = middle + spread * np.linspace(-SPREAD, SPREAD, ROWS, dtype=np.float32)
    to_rows = (
        _blurring(centres, CUT_ROWS, spread[:, :, None] * (1.4 * SPREAD / ROWS)) * own[:, None]
    )
    to_columns = _blurring(np.linspace(0, points - 1, columns, dtype=np.float32), points, 1.0)
    found: Floats = to_columns @ (to_rows @ ink).transpose(0, 2, 1)
    # What all words share, a band of ink at x-height, tells nothing. Paper at the ends is left out.
    mass = found.sum(axis=2, keepdims=True)
    inked = mass > 0.02 * mass.max(axis=1, keepdims=True)
    count = inked.sum(axis=1, keepdims=True, dtype=np.float32).clip(1)
    found -= found.sum(axis=1, keepdims=True) / count
    found /= np.sqrt((found**2 * inked).sum(axis=(1, 2), keepdims=True) / count + 1e-6)
    return found


def _own_line(profile: Floats) -> Mask:
    """The rows between the valleys above and below the ink that is nearest the middle."""
    rows = np.arange(CUT_ROWS)
    nearness = np.exp(-(((rows - CUT_ROWS / 2) / (CUT_ROWS / 5)) ** 2))
    fullest = (profile * nearness).argmax(axis=1)[:, None]
    above = rows < fullest
    floors = [
        np.where(side, profile, np.inf).min(axis=1, keepdims=True) for side in (above, ~above)
    ]
    ink = LINE_INK * np.take_along_axis(profile, fullest, 1)
    line = ((profile <= np.where(above, *floors) + ink) & (rows != fullest)).cumsum(axis=1)
    own: Mask = line == np.take_along_axis(line, fullest, 1)
    return own


def _blurring(centres: Floats, points: int, width: Floats | float) -> Floats:
    distance = (np.arange(points, dtype=np.float32) - centres[..., None]) / width
    weights: Floats = np.exp(-0.5 * np.minimum(distance**2, 50))
    return weights
