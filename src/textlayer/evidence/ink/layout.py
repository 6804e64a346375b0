"""Tell running text and tables from the labels of a chart, map, logo or screenshot."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from textlayer.evidence.boxes import centres
from textlayer.evidence.ink.blobs import components
from textlayer.evidence.ink.grid import Grid
from textlayer.evidence.ink.lines import Lines
from textlayer.model.findings import Box
from textlayer.model.glyphs import Floats, Mask
from textlayer.model.page import Raster

# Lengths are in heights of a line's letters, each about 1.2 letters wide.
# A line this long is a sentence. A shorter one is prose if it has another above or below.
SENTENCE_LENGTH, PROSE_LENGTH = 36, 14
# The farthest that the next line of a paragraph is, double-spaced, and the next row of a table.
PARAGRAPH_PITCH, ROW_PITCH = 4.2, 4.6
# The farthest that the next cell of a row is.
CELL_GAP = 30
# Lines are in one row up to the first pitch, and one above the other from the second.
SAME_ROW, NEXT_ROW = 0.6, 0.8
# Sines of the angle to the page's lines: a skewed scan stays under the first.
PARALLEL, CROSSING = 0.2, 0.5
# A line without ascenders is still this high beside one of the same print.
LIKE_HEIGHT = 0.55
# Lines further apart along their direction are outlined as separate regions.
REGION_GAP = 6
# An estimate that rounds to two words. One word over and over may be a form's label.
PHRASE_WORDS = 1.5
# A table has at least this many cells.
MIN_CELLS = 9
# A tiled watermark is one line, with its length within this ratio, at least so many times over.
# Its copies stand further apart than lines of prose ever do.
SAME_LENGTH, MIN_REPEATS, TILE_PITCH = 1.03, 6, 7
# Lines are compared in pairs, so only the longest are. A page with more is all text.
MAX_LINES = 700

# Artwork is sampled at every other pixel, and counted in squares of this many pixels.
ARTWORK_CELL = 8
# Grey levels from which a square is not paper, and from which an edge bends.
OFF_PAPER, BEND = 24, 48
# A square is artwork from this share of such samples, or so many bends. A rule gives fewer.
TINTED, MIN_BENDS = 0.6, 3


class Layout:
    """How lines stand to each other, on the axes of the direction that most of them have."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._chosen = np.argsort(-lines.length, kind="stable")[:MAX_LINES]
        lines = lines[self._chosen]
        turn = np.angle(lines.length @ np.exp(2j * lines.angle)) / 2
        x, y = centres(lines.boxes).T
        cos, sin = np.float32(np.cos(turn)), np.float32(np.sin(turn))
        along, across = x * cos + y * sin, y * cos - x * sin
        height = np.maximum.outer(lines.height, lines.height)
        reach = np.add.outer(lines.length, lines.length) / 2
        self._gap = (abs(np.subtract.outer(along, along)) - reach) / height
        self._pitch = abs(np.subtract.outer(across, across)) / height
        slant = abs(np.sin(lines.angle - turn))
        parallel, self._turned = slant < PARALLEL, slant > CROSSING
        similar = np.minimum.outer(lines.height, lines.height) > LIKE_HEIGHT * height
        self._alike = similar & parallel & parallel[:, None]
        np.fill_diagonal(self._alike, False)
        self._stacked = self._alike & (self._gap < 0) & (self._pitch > NEXT_ROW)

    def prose(self) -> Mask:
        """Sentences, and the lines of paragraphs."""
        aspect = self._lines.length / self._lines.height
        long = aspect[self._chosen] >= PROSE_LENGTH
        adjacent = self._stacked & (self._pitch < PARAGRAPH_PITCH)
        body = long & (adjacent & long).any(axis=1)
        return self._of_all(body | (adjacent & body).any(axis=1)) | (aspect >= SENTENCE_LENGTH)

    def cells(self) -> Mask:
        """Lines with neighbours in both their row and their column. An axis has only one kind."""
        column = self._stacked & (self._pitch < ROW_PITCH)
        row = self._alike & (self._pitch < SAME_ROW) & (self._gap < CELL_GAP)
        in_column = column.any(axis=1)
        cell = in_column & (row & in_column).any(axis=1)
        table = components(len(cell), *np.nonzero((column | row) & cell & cell[:, None]))
        return self._of_all(cell & (np.bincount(table)[table] >= MIN_CELLS))

    def turned(self) -> Mask:
        """Lines that cross the others' direction, as the titles of axes do."""
        return self._of_all(self._turned, False)

    def tiled(self) -> Mask:
        """All lines that stand alone, if most of their length is one phrase over and over."""
        length = self._lines.length[self._chosen]
        alone = ~(self._stacked & (self._pitch < TILE_PITCH)).any(axis=1)
        short = length < SENTENCE_LENGTH * self._lines.height[self._chosen]
        phrases = alone & short & (self._lines.words[self._chosen] >= PHRASE_WORDS)
        same = np.maximum.outer(length, length) < SAME_LENGTH * np.minimum.outer(length, length)
        repeated = phrases & ((same & self._alike & phrases).sum(axis=1) >= MIN_REPEATS - 1)
        return self._of_all(alone & (2 * length[repeated].sum() > length[alone].sum()), False)

    def regions(self) -> list[Box]:
        """Boxes around lines that stand close together, from the top."""
        near = (self._gap < REGION_GAP) & (self._pitch < 2 * ROW_PITCH)
        region = components(len(near), *np.nonzero(near))
        boxes = self._lines.boxes[self._chosen]
        groups = (boxes[region == label] for label in sorted(set(region.tolist())))
        found = [(*group[:, :2].min(0).tolist(), *group[:, 2:].max(0).tolist()) for group in groups]
        return sorted(found, key=lambda box: (box[1], box[0]))

    def _of_all(self, chosen: Mask, others: bool = True) -> Mask:
        mask = np.full(len(self._lines), others)
        mask[self._chosen] = chosen
        return mask


def artwork_ratio(raster: Raster, lines: Lines, within: Floats) -> float:
    """The area `within` boxes that is not paper, text or straight rules, over the text's area."""
    grid, step = Grid(raster, ARTWORK_CELL), ARTWORK_CELL // 2
    grey = raster.pixels[::2, ::2]
    missing = (grid.rows * step + 1 - grey.shape[0], grid.columns * step + 1 - grey.shape[1])
    grey = np.pad(grey, ((0, missing[0]), (0, missing[1])), mode="edge").astype(np.int16)
    text, inside = grid.cover(lines.boxes), grid.cover(within)

    def squares(chosen: Mask) -> NDArray[np.uint8]:
        bands = chosen.reshape(grid.rows, step, -1).sum(axis=1, dtype=np.uint8)
        return np.asarray(sum(bands[:, nth::step] for nth in range(step)))

    paper = np.bincount(grey[:-1:step, :-1:step][inside | text]).argmax()
    tinted = squares(abs(grey[:-1, :-1] - np.int16(paper)) > OFF_PAPER) > step * step * TINTED
    bent = squares(abs(np.diff(np.diff(grey, axis=0), axis=1)) > BEND) >= MIN_BENDS
    return int(((tinted | bent) & inside & ~text).sum()) / max(1, int(text.sum()))
