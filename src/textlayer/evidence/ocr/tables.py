"""The rules of a scanned table, and the cells that its OCR layer leaves out."""

from dataclasses import replace

import numpy as np

from textlayer.evidence.boxes import centres, sides
from textlayer.evidence.ink.blobs import find_blobs
from textlayer.evidence.ink.mask import dilated, downsampled, ink_mask
from textlayer.evidence.ink.render import InkRender
from textlayer.evidence.text import words
from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.page import Page, Raster

# All lengths are in ems. No stroke of a letter is as long as a rule.
RULE_LENGTH = 1.8
# Words that are closer are in one cell.
CELL_GAP = 0.8
# A glyph accounts for the ink this far from its middle, along the line and across it.
SAID_ALONG, SAID_ACROSS = 1.2, 0.7
# A cell's ink is this high. It is wider than a tick box or a bullet, and from the last width it
# is more than a line number in the margin.
CELL_HEIGHTS, MIN_WIDTH, MARGIN_WIDTH = (0.5, 1.3), 1.25, 2.2
# A cell's row has said cells, whose middles are this near, and its column has this many cells.
SAME_ROW, COLUMN_CELLS = 0.6, 3
# Ink is searched on squares of about this size.
SQUARE = 0.2
# Fewer cells are stray marks.
FEWEST_CELLS = 6


def without_rules(raster: Raster, em: float) -> Raster:
    """The picture with paper in place of its rules and underlines."""
    rules = _rules(ink_mask(raster.pixels), em * raster.scale)
    paper = np.median(raster.pixels[::16, ::16]).astype(np.uint8)
    return replace(raster, pixels=np.where(rules, paper, raster.pixels))


def unsaid_cells(page: Page, render: InkRender, em: float) -> tuple[Floats, int]:
    """The boxes of cells that show ink and say nothing, and the number of cells that are said."""
    raster = render.raster
    said = centres(page.placements.boxes[words(page).inked])
    hops = abs(np.diff(said, axis=0))
    firsts = said[np.append(True, (hops[:, 0] > (1 + CELL_GAP) * em) | (hops[:, 1] > em / 2))]

    step = max(1, round(SQUARE * em * raster.scale))
    squares = em * raster.scale / step  # to the em
    ink = downsampled(render.mask, step)
    spoken = np.zeros_like(ink)
    x, y = ((said - raster.origin) * (raster.scale / step)).astype(np.intp).T
    spoken[y.clip(0, len(ink) - 1), x.clip(0, ink.shape[1] - 1)] = True
    ink &= ~dilated(
        dilated(spoken, round(SAID_ALONG * squares), 1), round(SAID_ACROSS * squares), 0
    )
    thick = ink[1:-1, 1:-1] & ink[:-2, 1:-1] & ink[2:, 1:-1] & ink[1:-1, :-2] & ink[1:-1, 2:]
    if np.count_nonzero(thick) < FEWEST_CELLS * squares / 2:  # as on most pages
        return said[:0], len(firsts)
    ink &= downsampled(render.mask & ~_rules(render.mask, em * raster.scale), step)
    reach = round(CELL_GAP * squares / 2)
    blobs = find_blobs(dilated(ink, reach, 1))
    if not len(blobs):
        return said[:0], len(firsts)

    in_squares = blobs.boxes(0).T + np.array([reach, 0, -reach, 0])
    boxes = in_squares * (step / raster.scale) + np.tile(raster.origin, 2)
    width, height = sides(boxes).T / em
    among_text = (boxes[:, 2] > said[:, 0].min()) & (boxes[:, 0] < said[:, 0].max())
    wide = width >= np.where(among_text, np.minimum(MIN_WIDTH * height, MARGIN_WIDTH), MARGIN_WIDTH)
    boxes = boxes[wide & (height >= CELL_HEIGHTS[0]) & (height <= CELL_HEIGHTS[1])]
    x, y = centres(boxes).T
    in_row = _count_within(firsts[:, 1], y - SAME_ROW * em, y + SAME_ROW * em) > 0
    in_column = _count_within(x, boxes[:, 0], boxes[:, 2]) >= COLUMN_CELLS
    cells: Floats = boxes[in_row & in_column].astype(np.float32)
    return (cells if len(cells) >= FEWEST_CELLS else cells[:0]), len(firsts)


def _count_within(values: Floats, low: Floats, high: Floats) -> Ints:
    ordered = np.sort(values)
    counts: Ints = np.searchsorted(ordered, high) - np.searchsorted(ordered, low)
    return counts


def _rules(ink: Mask, em: float) -> Mask:
    """Straight runs of ink, and a pixel to each side. `em` is in pixels."""
    reach = round(RULE_LENGTH * em / 2)
    level, upright = (
        dilated(dilated(~dilated(~ink, reach, axis), reach + 1, axis), 1, 1 - axis)
        for axis in (1, 0)
    )
    return level | upright
