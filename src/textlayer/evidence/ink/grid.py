"""Counts over boxes on a coarse grid, in time that grows with the boxes and not their pairs."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from textlayer.evidence.boxes import centres
from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.page import Raster

# So many boxes are painted sooner one by one than by summing over the whole grid.
FEW_BOXES = 200


class Grid:
    """Squares of `cell` pixels over a raster. Boxes are rows of x0, y0, x1, y1 in points."""

    def __init__(self, raster: Raster, cell: int) -> None:
        self._origin = np.tile(raster.origin, 2)
        self._cells_per_point = raster.scale / cell
        self.rows, self.columns = (-(-side // cell) for side in raster.pixels.shape)

    def cover(self, boxes: Floats) -> Mask:
        """The squares that any box touches."""
        x0, y0, x1, y1 = spans = self._spans(boxes)
        if len(boxes) <= FEW_BOXES:
            covered = np.zeros((self.rows, self.columns), np.bool_)
            for left, top, right, bottom in spans.T.tolist():
                covered[top:bottom, left:right] = True
            return covered
        steps = np.zeros((self.rows + 1, self.columns + 1), np.int32)
        for y, x, step in ((y0, x0, 1), (y0, x1, -1), (y1, x0, -1), (y1, x1, 1)):
            np.add.at(steps, (y, x), np.int32(step))
        return steps.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)[:-1, :-1] > 0

    def centres(self, boxes: Floats) -> Ints:
        """How many boxes have their centre in each square."""
        x, y = (centres(boxes) - self._origin[:2]).T * self._cells_per_point
        on = (x >= 0) & (x < self.columns) & (y >= 0) & (y < self.rows)
        square = y[on].astype(np.intp) * self.columns + x[on].astype(np.intp)
        return np.bincount(square, minlength=self.rows * self.columns).reshape(self.rows, -1)

    def sums(self, values: Ints | Mask, boxes: Floats) -> NDArray[np.int32]:
        """The sum of a value over the squares that each box touches."""
        x0, y0, x1, y1 = self._spans(boxes)
        table = np.zeros((self.rows + 1, self.columns + 1), np.int32)
        table[1:, 1:] = values
        table = table.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
        sums: NDArray[np.int32] = table[y1, x1] - table[y0, x1] - table[y1, x0] + table[y0, x0]
        return sums

    def shares(self, chosen: Mask, boxes: Floats) -> Floats:
        """The share of each box's squares that are chosen."""
        x0, y0, x1, y1 = self._spans(boxes)
        squares = np.maximum((x1 - x0) * (y1 - y0), 1)
        return np.asarray(self.sums(chosen, boxes) / squares, np.float32)

    def _spans(self, boxes: Floats) -> Ints:
        cells = (boxes - self._origin) * self._cells_per_point + np.array([0, 0, 1, 1])
        spans: Ints = cells.clip(0, [self.columns, self.rows] * 2).astype(np.intp).T
        return spans
