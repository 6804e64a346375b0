"""Reads a render at glyphs' boxes."""

import numpy as np
from numpy.typing import NDArray

from textlayer.evidence.boxes import around
from textlayer.model.findings import Box
from textlayer.model.glyphs import Floats, Ints
from textlayer.model.page import Page, Raster, once_per_page

WHY = "some text may be hidden"
# The middle share of a glyph's box, each way. Ascenders, underlines and neighbours reach the rest.
CORE = 0.7
# A core is read at this many points each way. At the scales used, no letter falls between them.
POINTS = 8
# Pixels to the em, at which the strokes of a letter still leave a mark.
EM_PIXELS = 9
MIN_SCALE, MAX_SCALE = 0.25, 3
EVEN = 24  # grey levels; a box varies by no more, even in a JPEG
BLOT = 40  # letters leave more paper than this, however heavy their face

Tones = NDArray[np.int16]


def framing(page: Page, rows: Ints) -> tuple[float, Box]:
    """The scale and the part of the page at which to render these placements."""
    small = np.sort(page.runs.size[page.placements.run[rows]])[len(rows) // 10]
    scale = EM_PIXELS / max(float(small), EM_PIXELS / MAX_SCALE)
    return max(scale, MIN_SCALE), around(page, page.placements.boxes[rows])


def as_shown(page: Page, scale: float, box: Box) -> Raster:
    """A render with at least this much of the page, and this much detail."""
    for earlier, (left, top, right, bottom), raster in _renders(page):
        if (
            earlier >= scale
            and left <= box[0]
            and top <= box[1]
            and right >= box[2]
            and bottom >= box[3]
        ):
            return raster
    _renders(page).append((scale, box, raster := page.source.render(WHY, scale, box)))
    return raster


@once_per_page
def _renders(page: Page) -> list[tuple[float, Box, Raster]]:
    return []


def tones(raster: Raster, boxes: Floats, points: int = POINTS) -> Tones:
    """For each box, the grey levels at points spread over its core."""
    height, width = raster.pixels.shape
    across = np.arange(points, dtype=np.float32) * (CORE / (points - 1)) + (1 - CORE) / 2
    left, top, right, bottom = boxes.T[:, :, None]
    x = (left + (right - left) * across - raster.left) * raster.scale
    y = (top + (bottom - top) * across - raster.top) * raster.scale
    columns, rows = x.clip(0, width - 1).astype(np.intp), y.clip(0, height - 1).astype(np.intp)
    read = raster.pixels[rows[:, :, None], columns[:, None, :]]
    levels: Tones = read.reshape(len(boxes), points**2).astype(np.int16)
    return levels


def usual_tone(levels: Tones) -> Tones:
    """The level that two thirds of each core reach. A tight box leaves paper in the rest."""
    return np.sort(levels, axis=1)[:, levels.shape[1] * 2 // 3]
