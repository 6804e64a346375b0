"""The text that a page shows, as pictures or outlines, and does not say."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textlayer.evidence.boxes import shorter_sides
from textlayer.evidence.hidden.text import unseen_text
from textlayer.evidence.ink.grid import Grid
from textlayer.evidence.ink.layout import SENTENCE_LENGTH, Layout
from textlayer.evidence.ink.lines import Lines
from textlayer.evidence.ink.margins import ABOVE_HEADINGS, in_margin
from textlayer.evidence.ink.outlines import heading_height
from textlayer.evidence.ink.render import InkRender
from textlayer.evidence.ink.search_area import SearchArea, said_letters
from textlayer.evidence.text import glyph_count, words
from textlayer.model.glyphs import Mask
from textlayer.model.ocr import Fit
from textlayer.model.page import Page

CELL = 4  # pixels
# A line is covered by this many glyphs for each of its estimated letters. A watermark has fewer.
COVERING_GLYPHS = 0.4
# Unseen glyphs beyond this many for each letter of a line stand for some other line.
CROWDED = 1.4
# The letters of lines may be overestimated by this much.
ESTIMATE_ERROR = 1.25
# Glyphs may lie this far outside a line's box, in heights of its letters.
SLACK = np.array([-0.25, -0.25, 0.25, 0.25], np.float32)
# Pictures over this share of a page are the page, as a scan or an exported slide is.
PAGE_FILLING = 0.8
# Fewer words are a logo or a label, and no heading.
HEADING_WORDS = 2.5


@dataclass(frozen=True)
class Unsaid:
    """Lines that no extractable text covers. Costly views of them are worked out on demand."""

    page: Page
    area: SearchArea
    render: InkRender
    lines: Lines
    said_lines: Lines
    displaced: float
    """Letters that are said unseen, and that no line accounts for. They may be these lines'."""

    def share(self, which: Mask | None = None) -> float:
        """The share of the page's text that these lines, or some of them, amount to."""
        letters = self.lines.letters if which is None else self.lines.letters[which]
        lost = max(0.0, float(letters.sum()) - self.displaced)
        return lost and lost / (lost + said_letters(self.page))

    @cached_property
    def outlined(self) -> Mask:
        """The lines that are paths and not pictures."""
        if self.area.rows is not None:
            return np.zeros(len(self.lines), np.bool_)
        grid, boxes = Grid(self.render.raster, CELL), self.lines.boxes
        off_pictures = grid.shares(grid.cover(self.area.pictures), boxes) < 0.5
        if not (len(self.area.pictures) and len(self.area.outlines)):
            return off_pictures
        outlines = self.area.outlines
        letter_sized = shorter_sides(outlines) < 3 * self.lines.height.max()
        on_paths = grid.shares(grid.cover(outlines[letter_sized]), boxes) > 0.5
        return on_paths | off_pictures

    @cached_property
    def fills_page(self) -> bool:
        raster, least = self.render.raster, PAGE_FILLING * self.page.width * self.page.height
        if raster.pixels.size / raster.scale**2 < least:
            return False
        covered = np.count_nonzero(Grid(raster, 4 * CELL).cover(self.area.pictures))
        area = covered * (4 * CELL / raster.scale) ** 2
        return bool(area >= least)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.lines)

    @cached_property
    def letterhead(self) -> Mask:
        """The lines at the page's edges. A sentence may stand as high as a heading."""
        boxes, long = self.lines.boxes, self.lines.length >= SENTENCE_LENGTH * self.lines.height
        high, highest = in_margin(self.page, boxes), in_margin(self.page, boxes, ABOVE_HEADINGS)
        return np.where(long, highest, high)

    @cached_property
    def headings(self) -> Mask:
        large = (self.lines.words >= HEADING_WORDS) & (
            self.lines.height >= heading_height(self.page)
        )
        headings: Mask = large & ~in_margin(self.page, self.lines.boxes, ABOVE_HEADINGS)
        return headings


def _misplaced_layer(page: Page) -> int:
    """The glyphs of an OCR layer whose words are right, and whose place says nothing."""
    layer = unseen.layer if (unseen := unseen_text(page)) else None
    astray = layer and layer.reading.fit in (Fit.SHIFTED, Fit.ELSEWHERE)
    return int(np.count_nonzero(layer.placements)) if layer and astray else 0


def unsaid_text(page: Page, area: SearchArea, render: InkRender) -> Unsaid:
    lines, said = render.lines, np.zeros(len(render.lines), np.bool_)
    displaced = sum(len(span.text) for span in page.actual_texts if span.start == span.stop)
    if len(lines) and (astray := _misplaced_layer(page)):
        displaced += round(ESTIMATE_ERROR * astray)
    elif len(lines) and glyph_count(page):
        grid, inked = Grid(render.raster, CELL), words(page).inked
        boxes = page.placements.boxes
        reach = lines.boxes + lines.height[:, None] * SLACK
        glyphs = grid.sums(grid.centres(boxes[inked]), reach)
        unseen = ~page.runs.painted
        if unseen.any():
            layer = grid.centres(boxes[inked & unseen[page.placements.run]])
            displaced += int(layer[~grid.cover(reach)].sum())
            crowded = grid.sums(layer, lines.boxes) - CROWDED * lines.letters
            displaced += int(crowded.clip(0).sum())
        said = glyphs >= COVERING_GLYPHS * lines.letters
    return Unsaid(page, area, render, lines[~said], lines[said], displaced)
