"""Tells the labels of a chart or a diagram from running text and tables."""

from typing import NamedTuple

import numpy as np

from textlayer.evidence.boxes import areas, around, holds_centres, shorter_sides, sides
from textlayer.evidence.characters import font_rows
from textlayer.evidence.shapes.alphabet import MATHS_LETTERS
from textlayer.evidence.text import glyph_count, line_numbers, words
from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.page import Page, once_per_page

# A chart's text covers a few hundredths of it. A table's covers a fifth, and prose's a third.
MAX_TEXT_COVER = 0.1
# A small plot's may cover as much as a table's. It has round markers, where cells are rectangles.
MAX_PLOT_COVER, ROUND_MARK = 0.2, 7
# Bars, markers and slices are fills that are thicker than a rule, with no text on them.
MIN_MARKS, RULE_WIDTH = 6, 1.5
BARS_COVER = 0.4  # of a bar chart; a table with as many empty cells has little text
MAX_MARKS_TESTED = 200  # more than this are no table's cells either
# A diagram's nodes are shapes with a few words in them. Its lines end at most an arrowhead short.
MIN_NODES, NODE_SIDE, NODE_SHARE, NODE_LETTERS, ARROWHEAD = 2, 10, 0.15, 80, 10
MAX_DIAGRAM_COVER = 0.3
MAX_LINES_TESTED = 5000  # past the limits on what is tested, text counts as running text
TICK_LENGTH, TICK_REACH, LABEL_GLYPHS = 9, 14, 8  # an axis: points, points to its label, glyphs
# Where labels are most of the text, the figure is the page's content.
MAX_LABEL_SHARE = 0.3
MAX_EXCUSED_SHARE = 0.15  # of a page; with more garbled, its figures are a real loss


class _Marks(NamedTuple):
    """Columns with a row for each path that may be a chart's bar, marker or slice."""

    box: Floats
    points: Ints


@once_per_page
def figure_labels(page: Page) -> Mask:
    """The placements in a diagram, and those of fonts that the page uses only inside a chart."""
    inked = words(page).inked
    if page.path_count < MIN_NODES + 1:
        return np.zeros_like(inked)
    labels = inked & _in_diagram(page, inked)
    marks = _marks(page)
    if len(marks.box):
        text, fonts = page.placements.boxes.T.compress(inked, axis=1), font_rows(page)
        inked_fonts = fonts[inked]
        for font in np.flatnonzero(np.bincount(inked_fonts)).tolist():
            if _is_chart(text.compress(inked_fonts == font, axis=1).T, text.T, marks):
                labels |= inked & (fonts == font)
    labels &= labels.sum() <= MAX_LABEL_SHARE * glyph_count(page)
    return labels


def running_text(page: Page, affected: Mask) -> Mask:
    """Some placements without those that label a figure, unless that is much of the page."""
    if not affected.any():
        return affected
    labels = affected & figure_labels(page)
    return affected & ~labels if labels.sum() <= MAX_EXCUSED_SHARE * glyph_count(page) else affected


def in_formula_font(page: Page) -> Mask:
    first, last = MATHS_LETTERS
    fonts = {glyph.font for glyph in page.glyphs if first <= glyph.text <= last}
    return page.where(lambda glyph: glyph.font in fonts)


def on_an_axis(page: Page, affected: Mask) -> Mask:
    """Those of some placements that are in a label of a few glyphs, beside a chart's tick marks."""
    paths = page.path_boxes
    shorter, longer = np.sort(sides(paths)).T
    is_tick = (shorter <= RULE_WIDTH) & (longer > 2 * shorter)
    ticks = paths[is_tick & (longer < TICK_LENGTH)][:MAX_LINES_TESTED]
    if len(ticks) < MIN_MARKS:
        return np.zeros_like(affected)
    line = line_numbers(page)
    short = np.bincount(line, words(page).inked)[line] <= LABEL_GLYPHS
    rows = np.flatnonzero(affected & short)[:MAX_MARKS_TESTED]
    near = _touching(page.placements.boxes[rows], ticks, TICK_REACH).any(axis=1)
    return affected & np.isin(line, line[rows[near]])


def _in_diagram(page: Page, inked: Mask) -> Mask:
    """The placements among boxes that stand apart, joined by lines. A table's cells touch."""
    boxes = page.placements.boxes
    paths = page.path_boxes
    sized = (shorter_sides(paths) > NODE_SIDE) & (
        areas(paths) < NODE_SHARE * page.width * page.height
    )
    if np.count_nonzero(sized) < MIN_NODES:
        return np.zeros_like(inked)
    shapes = np.unique(paths[sized].round(), axis=0)[:MAX_MARKS_TESTED]
    letters = np.count_nonzero(holds_centres(shapes, boxes) & inked, axis=1)
    nodes = shapes[(letters > 0) & (letters <= NODE_LETTERS)]
    # A node's fill and its edge hold each other's middle, and a shadow does too.
    apart = ~holds_centres(nodes, nodes)
    nodes = nodes[~(_touching(nodes, nodes, RULE_WIDTH) & apart & apart.T).any(axis=1)]
    if len(nodes) < MIN_NODES:
        return np.zeros_like(inked)
    lines = paths[:MAX_LINES_TESTED]
    lines = lines[
        ~holds_centres(nodes, lines).any(axis=0) & ~holds_centres(lines, nodes).any(axis=1)
    ]
    ends = _touching(lines, nodes, ARROWHEAD)
    ends = ends[np.count_nonzero(ends, axis=1) >= MIN_NODES]
    joins = np.array([_holds_distinct(nodes[row]) for row in ends], bool)
    if not joins.any():
        return np.zeros_like(inked)
    joined = nodes[ends[joins].any(axis=0)]
    region = np.array([around(page, joined, NODE_SIDE)])
    inside: Mask = holds_centres(region, boxes)[0]
    if areas(boxes[inside & inked]).sum() > MAX_DIAGRAM_COVER * areas(region)[0]:
        return np.zeros_like(inked)
    return inside


def _holds_distinct(nodes: Floats) -> bool:
    return not holds_centres(nodes, nodes).all()


def _touching(boxes: Floats, others: Floats, reach: float) -> Mask:
    """A row for each box, saying whether it comes within so many points of each of the others."""
    left, top, right, bottom = boxes.T[:, :, None]
    across = np.maximum(left - others[:, 2], others[:, 0] - right)
    down = np.maximum(top - others[:, 3], others[:, 1] - bottom)
    return np.asarray((across <= reach) & (down <= reach))


def _marks(page: Page) -> _Marks:
    # A stroke is a mark if it is a curve or a round marker: rules and empty cells are not.
    curved = page.strokes.complexity >= ROUND_MARK
    boxes = np.concatenate((page.fills.box, page.strokes.box[curved]))
    points = np.append(page.fills.complexity, page.strokes.complexity[curved])
    marking = (shorter_sides(boxes) > RULE_WIDTH) | (points >= ROUND_MARK)
    return _Marks(boxes[marking], points[marking])


def _is_chart(own: Floats, everything: Floats, candidates: _Marks) -> bool:
    fills, points = candidates
    region = np.concatenate((own[:, :2].min(axis=0), own[:, 2:].max(axis=0)))[None]
    marks = np.flatnonzero(holds_centres(region, fills)[0])[:MAX_MARKS_TESTED]
    if np.maximum(points[marks] // ROUND_MARK, 1).sum() < MIN_MARKS:
        return False
    text = everything.T.compress(holds_centres(region, everything)[0], axis=1).T
    covered, whole = areas(text).sum(), areas(region)[0]
    if covered > MAX_PLOT_COVER * whole:
        return False
    marks = marks[~holds_centres(fills[marks], text).any(axis=1)]
    if areas(fills[marks]).sum() >= BARS_COVER * whole:  # one path may hold a series of bars
        return bool(np.maximum(points[marks] // ROUND_MARK, 1).sum() >= MIN_MARKS)
    if covered > MAX_TEXT_COVER * whole:
        marks = marks[points[marks] >= ROUND_MARK]
    return len(marks) >= MIN_MARKS
