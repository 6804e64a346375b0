"""The text that a page shows, as pictures or outlines, and does not say."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textlayer.evidence.ink.grid import Grid
from textlayer.evidence.ink.layout import MAX_LINES, SENTENCE_LENGTH, Layout, artwork_ratio
from textlayer.evidence.ink.lines import Lines
from textlayer.evidence.ink.margins import ABOVE_HEADINGS, in_margin
from textlayer.evidence.ink.render import InkRender
from textlayer.evidence.ink.search_area import SearchArea, heading_height, said_letters
from textlayer.evidence.text import glyph_count, words
from textlayer.model.glyphs import Break, Mask, Paint
from textlayer.model.page import Page

CELL = 4  # pixels
# A line is covered by this many glyphs for each of its estimated letters. A watermark has fewer.
COVERING_GLYPHS = 0.4
# Unseen glyphs beyond this many for each letter of a line stand for some other line.
CROWDED = 1.4
# Glyphs may lie this far outside a line's box, in heights of its letters.
SLACK = np.array([-0.25, -0.25, 0.25, 0.25], np.float32)
# Pictures over this share of a page are the page, as a scan or an exported slide is.
PAGE_FILLING = 0.8
# A picture this wide, as a share of the page, leaves no margin.
EDGE_TO_EDGE = 0.97
# Fewer words are a logo or a label, and no heading.
HEADING_WORDS = 2.5
STRAY_LINES = 0.04  # this share of the lines may lie apart from the rest, as a logo does
# A line is flush with this many live lines that start within so many points of it, if its ink is
# between these heights in their ems.
MIN_FLUSH_LINES, FLUSH, INK_HEIGHTS = 2, 2, (0.45, 0.9)


@dataclass(frozen=True)
class Unsaid:
    """Lines that no extractable text covers. Costly views of them are worked out on demand."""

    page: Page
    area: SearchArea
    render: InkRender
    lines: Lines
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
        grid, boxes = Grid(self.render.raster, CELL), self.lines.boxes
        off_pictures = grid.shares(grid.cover(self.area.pictures), boxes) < 0.5
        if not (len(self.area.pictures) and len(self.area.outlines)):
            return off_pictures
        outlines = self.area.outlines
        letter_sized = (outlines[:, 2:] - outlines[:, :2]).min(axis=1) < 3 * self.lines.height.max()
        on_paths = grid.shares(grid.cover(outlines[letter_sized]), boxes) > 0.5
        return on_paths | off_pictures

    @cached_property
    def fills_page(self) -> bool:
        raster = self.render.raster
        covered = np.count_nonzero(Grid(raster, 4 * CELL).cover(self.area.pictures))
        area = covered * (4 * CELL / raster.scale) ** 2
        return bool(area >= PAGE_FILLING * self.page.width * self.page.height)

    @cached_property
    def spans_page(self) -> bool:
        """Whether a picture runs from edge to edge, as a scan does and a figure does not."""
        extent = self.area.pictures[:, 2] - self.area.pictures[:, 0]
        spanning = self.area.pictures[extent >= EDGE_TO_EDGE * self.page.width]
        if not len(spanning) or self.fills_page:  # then it may be a backdrop, with figures on it
            return False
        grid = Grid(self.render.raster, 4 * CELL)
        return bool(grid.shares(grid.cover(spanning), self.lines.boxes).mean() > 0.5)

    @cached_property
    def artwork(self) -> float:
        """How much else is drawn among the lines, in multiples of their own area."""
        within = [self.area.pictures, self.area.outlines]
        # A chart's strokes and bars have no boxes of their own, but its labels stand around them.
        if len(drawn := self.lines.boxes[self.outlined & ~self.letterhead]):
            edges, stray = np.sort(drawn, axis=0), int(STRAY_LINES * len(drawn))
            within.append(np.append(edges[stray, :2], edges[-1 - stray, 2:])[None])
        return artwork_ratio(self.render.raster, self.render.lines, np.concatenate(within))

    @cached_property
    def letterhead(self) -> Mask:
        """The lines at the page's edges. A sentence may stand as high as a heading."""
        boxes = self.lines.boxes
        high, highest = in_margin(self.page, boxes), in_margin(self.page, boxes, ABOVE_HEADINGS)
        return np.where(self._long, highest, high)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.lines)

    @cached_property
    def flush(self) -> Mask:
        """The lines that start where live lines do, in their size: a figure's labels do not."""
        placements = self.page.placements
        first = np.flatnonzero((placements.breaks >= Break.LINE) & words(self.page).inked)
        first = first[:MAX_LINES]
        size = self.lines.height[:, None] / self.page.runs.size[placements.run[first]].clip(1)
        alike = abs(self.lines.boxes[:, :1] - placements.x[first]) < FLUSH
        alike &= (size > INK_HEIGHTS[0]) & (size < INK_HEIGHTS[1])
        flush: Mask = (alike.sum(axis=1) >= MIN_FLUSH_LINES) & ~self.letterhead
        return flush

    @cached_property
    def _long(self) -> Mask:
        return self.lines.length >= SENTENCE_LENGTH * self.lines.height

    @cached_property
    def running(self) -> Mask:
        """The lines of paragraphs and tables."""
        return (self.layout.prose() | self.layout.cells()) & ~self.letterhead

    @cached_property
    def sentences(self) -> Mask:
        """The lines of running text that are too long to be a legend or a menu."""
        return self.running & self._long

    @cached_property
    def headings(self) -> Mask:
        large = (self.lines.words >= HEADING_WORDS) & (
            self.lines.height >= heading_height(self.page)
        )
        headings: Mask = large & ~in_margin(self.page, self.lines.boxes, ABOVE_HEADINGS)
        return headings


def unsaid_text(page: Page, area: SearchArea, render: InkRender) -> Unsaid:
    lines = render.lines
    displaced = sum(len(span.text) for span in page.actual_texts if span.start == span.stop)
    if len(lines) and glyph_count(page):
        grid, inked = Grid(render.raster, CELL), words(page).inked
        boxes = page.placements.boxes
        reach = lines.boxes + lines.height[:, None] * SLACK
        glyphs = grid.sums(grid.centres(boxes[inked]), reach)
        unseen = (page.runs.paint == Paint.INVISIBLE) | (page.runs.alpha == 0)
        if unseen.any():
            layer = grid.centres(boxes[inked & unseen[page.placements.run]])
            displaced += int(layer[~grid.cover(reach)].sum())
            crowded = grid.sums(layer, lines.boxes) - CROWDED * lines.letters
            displaced += int(crowded.clip(0).sum())
        lines = lines[glyphs < COVERING_GLYPHS * lines.letters]
    return Unsaid(page, area, render, lines, displaced)
