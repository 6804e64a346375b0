"""Tell a row of like marks, as in a stipple, a border or a scale, from a line of print."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from textlayer.evidence.ink.features import Axes, tones_at
from textlayer.model.glyphs import Mask

# So many of a line's heights are read, at its middle, at this many stations. Shorter lines pass.
HEIGHTS, STATIONS = 12, 96
# And at least this many pixels, as a fine stipple beats with the pixels over a longer period.
MIN_PIXELS = 96
OFFSETS = np.array([-0.25, 0, 0.25], np.float32)
# Stations. A mark or two lie within this, and a word that is said over and over does not.
MAX_PERIOD = 28
PADDED = 128  # stations: enough that no period wraps round
# A row's correlation with itself, moved by its period. Print stays under 0.6.
REPEATING = 0.7


def repeating(grey: NDArray[np.uint8], axes: Axes) -> Mask:
    extent = np.maximum(HEIGHTS * axes.height, MIN_PIXELS)
    long: Mask = axes.length >= extent
    if not long.any():
        return long
    middles = replace(axes, length=extent)[long]
    tones = tones_at(grey, *middles.points(STATIONS, OFFSETS))
    tones -= tones.mean(axis=0)
    power = (abs(np.fft.rfft(tones, PADDED, axis=0)) ** 2).sum(axis=1)
    alike = np.fft.irfft(power, axis=0)[: MAX_PERIOD + 1]
    alike /= (alike[0] + 1) * (1 - np.arange(MAX_PERIOD + 1) / STATIONS)[:, None]
    # A change of ground is like itself at any short step, but never unlike itself in between.
    unlike_before = np.minimum.accumulate(alike) < 0.1
    long[long] = ((alike >= REPEATING) & unlike_before).any(axis=0)
    return long
