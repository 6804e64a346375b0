"""Count the spaces in lines of text from their grey levels, where a hairline still shows."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from textlayer.evidence.groups import expand
from textlayer.evidence.ink.features import Axes, tones_at
from textlayer.model.glyphs import Floats

# Samples along a line for each height of its letters.
STEPS = 8
# Distances from the line's axis, in heights: through the letters, then on the paper beside them.
OFFSETS = np.array([-0.36, -0.12, 0.12, 0.36, -0.85, 0.85], np.float32)[:, None]
THROUGH_LETTERS = 4
# No one test suits every face, so each is counted: a space is so many samples long, and has
# under this share of the line's mean ink.
SPACE_TESTS = ((2, 0.1), (3, 0.12), (3, 0.3), (4, 0.15), (4, 0.35), (6, 0.25), (9, 0.25))


def word_densities(grey: NDArray[np.uint8], axes: Axes) -> Floats:
    """For each line, the log of its words per height of length, by each test of a space."""
    aspect = axes.length / axes.height
    samples = np.ceil(aspect * STEPS).astype(np.intp)
    line, nth = expand(samples)
    first = np.cumsum(samples) - samples
    strokes = [np.cos(axes.angle), np.sin(axes.angle), axes.height, axes.length, axes.x, axes.y]
    cos, sin, height, extent, x, y = np.repeat(strokes, samples, axis=1)
    along = (nth + 0.5).astype(np.float32) * height / STEPS - extent / 2
    x, y = x + along * cos, y + along * sin
    tones = tones_at(grey, x - OFFSETS * (height * sin), y + OFFSETS * (height * cos))

    letters = tones[:THROUGH_LETTERS].mean(axis=0)
    dark_ink = np.add.reduceat(tones[THROUGH_LETTERS:].mean(axis=0) - letters, first) > 0
    ink = np.where(dark_ink[line], tones.max(axis=0) - letters, letters - tones.min(axis=0))
    ink /= (np.add.reduceat(ink, first) / samples + 1)[line]
    running = np.cumsum(ink, dtype=np.float64)
    counts = []
    for length, share in SPACE_TESTS:
        space = np.zeros(len(ink), np.bool_)
        space[length:] = running[length:] - running[:-length] < share * length
        space &= nth >= length
        space[1:] &= ~space[:-1]
        counts.append(np.add.reduceat(space, first, dtype=np.intp) + 1)
    return np.asarray(np.log(np.stack(counts, axis=1) / aspect[:, None]), np.float32)
