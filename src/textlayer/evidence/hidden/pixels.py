"""Reads a render at glyphs' boxes."""

import numpy as np
from numpy.typing import NDArray

from textlayer.evidence.boxes import around
from textlayer.evidence.render_groups import render_groups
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


def scale_for(page: Page, rows: Ints) -> float:
    """The pixels per point at which to render these placements."""
    small = np.sort(page.sizes[rows])[len(rows) // 10]
    return max(EM_PIXELS / max(float(small), EM_PIXELS / MAX_SCALE), MIN_SCALE)


def tones_shown(page: Page, rows: Ints, scale: float) -> Tones:
    """The tones at these placements. An earlier render serves those that it holds."""
    boxes = page.placements.boxes[rows]
    levels, unread = np.empty((len(rows), POINTS**2), np.int16), np.ones(len(rows), np.bool_)
    for earlier, region, raster in _renders(page):
        if earlier >= scale:
            on_page = boxes.clip(0, (page.width, page.height) * 2)
            held = ((on_page[:, :2] >= region[:2]) & (on_page[:, 2:] <= region[2:])).all(axis=1)
            levels[held & unread] = tones(raster, boxes[held & unread])
            unread &= ~held
    for group in render_groups(page, boxes[unread], scale):
        own = np.flatnonzero(unread)[group]
        raster = page.source.render(WHY, scale, region := around(page, boxes[own]))
        _renders(page).append((scale, region, raster))
        levels[own] = tones(raster, boxes[own])
    return levels


@once_per_page
def _renders(page: Page) -> list[tuple[float, Box, Raster]]:
    return []


def tones_without(page: Page, rows: Ints, scale: float, runs: Ints) -> Tones:
    """The tones that these placements would have if these runs were not painted."""
    boxes, levels = page.placements.boxes[rows], np.empty((len(rows), POINTS**2), np.int16)
    for group in render_groups(page, boxes, scale):
        raster = page.source.render_without(WHY, scale, around(page, boxes[group]), runs)
        levels[group] = tones(raster, boxes[group])
    return levels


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
