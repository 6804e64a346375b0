"""Tells an OCR layer from other text that does not show."""

from dataclasses import dataclass

import numpy as np

from textlayer.evidence.boxes import around, around_each
from textlayer.evidence.characters import mask_of
from textlayer.evidence.hidden.pixels import tones
from textlayer.evidence.ink.grid import Grid
from textlayer.evidence.ink.render import InkRender, render_ink
from textlayer.evidence.ink.search_area import find_search_area
from textlayer.evidence.ocr.reading import read_layer
from textlayer.evidence.text import glyph_count, line_numbers, words
from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.ocr import Fit, Reading
from textlayer.model.page import Page

# Fewer glyphs than this are a layer only if they match: a line or two cannot be told from noise.
MIN_GLYPHS = 60
# A layer that does not match is still one if the picture has this many letters for each glyph.
MIN_PICTURED_LETTERS = 0.25
# Grey levels. Bare paper varies by no more, and a box that was blacked out is no lighter.
BLANK_RANGE, BLACK, PAPER = 24, 70, 150
# This many words and letters in a row on bare paper were never read from it. Fewer letters are
# the end of a line that is set too wide.
MIN_BLANK_WORDS, MIN_BLANK_GLYPHS = 3, 15
SCRAP_GLYPHS = 3
CELL = 4  # pixels
MARGIN = 12  # points of paper around a layer, by which its lines are known

_WORDS_MATCH = Fit.SOUND, Fit.MISREAD
_WHY = "text that does not show may be an OCR layer"


@dataclass(frozen=True)
class Layer:
    placements: Mask
    reading: Reading
    blacked_out: Mask
    """Those of its words that lie where the picture is solid black. They are not in the layer."""


def find_layer(page: Page, unseen: Mask, on_artwork: Mask, covered: Mask) -> Layer | None:
    """Those of the unseen placements that stand for text in a picture or in outlines."""
    most = 2 * int(unseen.sum()) >= glyph_count(page)
    if not (most or np.count_nonzero(on_artwork) > 1):
        return None
    rows = np.flatnonzero(unseen if most else on_artwork)
    boxes = page.placements.boxes[rows]
    # This only chooses the render, which the search for pictured text then usually shares.
    area = find_search_area(page, 0)  # wherever there is room for any text
    render = render_ink(page, area.why, area.box, area.detail) if area else None
    if not (render and (most or _within(render, boxes))):
        if not on_artwork.any():
            return None
        render = render_ink(page, _WHY, around(page, boxes, MARGIN))

    blank, black = _flat_words(page, rows, render)
    black &= not _is_scrap(page, rows[black])
    if not most:  # then the text in a picture does not vouch for what lies beside it
        rows, blank, black = rows[~blank], blank[~blank], black[~blank]
    if not (~black).any():
        return Layer(mask_of(page, rows[:0]), Reading(Fit.SOUND), mask_of(page, rows))
    read = rows[~black & ~blank] if 2 * blank.sum() < len(rows) else rows[~black]
    reading = read_layer(page, read if len(read) else rows, render)
    if reading.fit in (*_WORDS_MATCH, Fit.PARTIAL) and not reading.shift:
        black_rows, rows = rows[black], rows[~black & ~blank]
        return Layer(mask_of(page, rows), reading, mask_of(page, black_rows))
    if reading.fit in (*_WORDS_MATCH, Fit.SHIFTED, Fit.ELSEWHERE):
        return Layer(mask_of(page, rows), reading, mask_of(page, rows[:0]))
    is_layer = _is_layer(page, rows, render, most, covered[rows])
    return Layer(mask_of(page, rows[~black & is_layer]), reading, mask_of(page, rows[black]))


def _is_layer(page: Page, rows: Ints, render: InkRender, most: bool, covered: Mask) -> bool:
    """For text that does not match the picture."""
    if len(rows) < MIN_GLYPHS or render.lines.letters.sum() < MIN_PICTURED_LETTERS * len(rows):
        return False
    if most:
        return True
    # A figure that is laid over a paragraph has text of its own, but is not what was read.
    grid = Grid(render.raster, CELL)
    on_lines = grid.centres(page.placements.boxes[rows])[grid.cover(render.lines.boxes)].sum()
    return bool(2 * on_lines >= len(rows) > 2 * np.count_nonzero(covered))


def _flat_words(page: Page, rows: Ints, render: InkRender) -> tuple[Mask, Mask]:
    """Which of these placements are in a stretch of words on bare paper, or in a word on black."""
    opens = words(page).starts[rows]
    opens[0] = True
    starts, word = np.flatnonzero(opens), opens.cumsum() - 1
    levels = tones(render.raster, around_each(page.placements.boxes[rows], starts))
    lightest = levels.max(axis=1)
    flat = lightest - levels.min(axis=1) <= BLANK_RANGE
    black = flat & (lightest <= BLACK) & (np.median(render.raster.pixels[::16, ::16]) >= PAPER)
    stretch = np.append(0, (flat[1:] != flat[:-1]).cumsum())
    long = np.bincount(stretch) >= min(MIN_BLANK_WORDS, len(flat))
    long &= np.bincount(stretch[word]) >= min(MIN_BLANK_GLYPHS, len(rows))
    blank = flat & ~black & long[stretch]
    return blank[word], black[word]


def _is_scrap(page: Page, rows: Ints) -> bool:
    """OCR makes a few small letters of a logo's black parts. A name or a number is no scrap."""
    if not 0 < len(rows) <= SCRAP_GLYPHS:
        return False
    line = line_numbers(page)
    in_line = np.count_nonzero((line == line[rows[0]]) & words(page).inked)
    is_small = all(page.texts[glyph].islower() for glyph in page.placements.glyph[rows].tolist())
    return bool(is_small and in_line <= 2 * SCRAP_GLYPHS)


def _within(render: InkRender, boxes: Floats) -> bool:
    return bool(Grid(render.raster, 8 * CELL).centres(boxes).sum() == len(boxes))
