"""Tell running text and tables from the labels of a chart, map, logo or screenshot."""

from __future__ import annotations

import numpy as np

from textlayer.evidence.boxes import centres
from textlayer.evidence.groups import components
from textlayer.evidence.ink.lines import Lines
from textlayer.model.findings import Box
from textlayer.model.glyphs import Floats, Mask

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
# Lines are compared in pairs, so the longest stand for all. The rest still count as text.
MAX_LINES = 700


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
        self._along, self._height = along, height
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

    def aligned(self) -> Floats:
        """For each line, how many share its start, its end, its middle and its row."""
        counts = np.zeros((4, len(self._lines)), np.float32)
        middle, reach = self._along, self._lines.length[self._chosen] / 2
        for nth, place in enumerate((middle - reach, middle + reach, middle)):
            flush = abs(np.subtract.outer(place, place)) < SAME_ROW * self._height
            counts[nth, self._chosen] = (flush & self._alike).sum(axis=1)
        counts[3, self._chosen] = (self._alike & (self._pitch < SAME_ROW)).sum(axis=1)
        return counts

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
