"""Reads a render at glyphs' boxes."""

import numpy as np
from numpy.typing import NDArray

from textlayer.model.glyphs import Floats
from textlayer.model.page import Raster

# A box is read at this many points each way. At the scales used, no letter falls between them.
POINTS = 8


def tones(raster: Raster, boxes: Floats, points: int = POINTS) -> NDArray[np.int16]:
    """For each box, the grey levels at points spread over its middle."""
    height, width = raster.pixels.shape
    across = np.arange(points, dtype=np.float32) * (0.7 / (points - 1)) + 0.15
    left, top, right, bottom = boxes.T[:, :, None]
    x = (left + (right - left) * across - raster.left) * raster.scale
    y = (top + (bottom - top) * across - raster.top) * raster.scale
    columns, rows = x.clip(0, width - 1).astype(np.intp), y.clip(0, height - 1).astype(np.intp)
    read = raster.pixels[rows[:, :, None], columns[:, None, :]]
    levels: NDArray[np.int16] = read.reshape(len(boxes), points**2).astype(np.int16)
    return levels
