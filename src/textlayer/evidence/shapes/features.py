"""Turns glyph bitmaps into the rows of small whole numbers that the networks read."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from textlayer.model.bitmap import Bitmap

# Every glyph is stretched to fill this grid; its proportions and place are given apart.
ROWS, COLUMNS = 20, 16
PIXELS = ROWS * COLUMNS
# Each measurement is spread over several inputs, so that it weighs as much as a stroke does.
MEASUREMENTS, STEPS = 6, 6
INPUTS = PIXELS + MEASUREMENTS * STEPS
# Resampling weights are whole numbers that sum to this, which keeps float32 arithmetic exact.
_WEIGHT = 64


def features(bitmaps: Sequence[Bitmap]) -> NDArray[np.float32]:
    """One row of INPUTS values from 0 to 255 for each bitmap, none of which may be blank."""
    grids = np.empty((len(bitmaps), ROWS, COLUMNS), np.float32)
    levels: list[int] = []
    inks = np.frombuffer(b"".join([each.ink for each in bitmaps]), np.uint8).astype(np.float32)
    stop = 0
    for grid, (ink, width, height, top, to_scale) in zip(grids, bitmaps, strict=True):
        start, stop = stop, stop + len(ink)
        pixels = inks[start:stop].reshape(height, width)
        _stretch(height, ROWS).dot(pixels).dot(_stretch(width, COLUMNS).T, out=grid)
        levels += _measurements(width, height, top, to_scale)
    rows = np.empty((len(bitmaps), INPUTS), np.float32)
    rows[:, :PIXELS] = np.floor(grids.reshape(-1, PIXELS) * (1 / _WEIGHT**2))
    rows[:, PIXELS:] = _ramps().take(levels, axis=0, mode="clip").reshape(len(bitmaps), -1)
    return rows


def _measurements(width: int, height: int, top: int, to_scale: bool) -> tuple[int, ...]:
    """Proportion, place against the baseline and size, each from about 0 to 255."""
    side = max(width, height)
    proportion = 255 * width // (width + height)
    lift = 110 + 70 * (top - height) // side
    if not to_scale:
        return proportion, lift, 0, 0, 0, 0
    return proportion, lift, 40 + 5 * top, 90 + 5 * (top - height), 20 + 5 * width, 20 + 5 * height


@cache
def _stretch(source: int, target: int) -> NDArray[np.float32]:
    """The matrix that resamples `source` pixels to `target` by the area they share."""
    edges = np.arange(target + 1)[:, None] * source - np.arange(source + 1) * target
    covered = np.clip(-edges[:-1], 0, source) * _WEIGHT // source
    return np.array(np.diff(covered, axis=1), np.float32)


@cache
def _ramps() -> NDArray[np.float32]:
    ramps = np.arange(256)[:, None] * STEPS - np.arange(STEPS) * 255
    return np.array(np.clip(ramps, 0, 255), np.float32)
