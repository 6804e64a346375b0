"""Tells a chart's labels from running text and tables."""

import numpy as np

from textlayer.evidence.boxes import areas, holds_centres
from textlayer.evidence.characters import font_rows
from textlayer.evidence.text import glyph_count, words
from textlayer.model.glyphs import Floats, Mask
from textlayer.model.page import Page, once_per_page

# A chart's text covers a few hundredths of it. A table's covers a fifth, and prose's a third.
MAX_TEXT_COVER = 0.1
# A small plot's may cover as much as a table's. It has round markers, where cells are rectangles.
MAX_PLOT_COVER, ROUND_MARK = 0.2, 7
# Bars, markers and slices are fills that are thicker than a rule, with no text on them.
MIN_MARKS, RULE_WIDTH = 6, 1.5
BARS_COVER = 0.4  # of a bar chart; a table with as many empty cells has little text
MAX_MARKS_TESTED = 200  # more than this are no table's cells either
# Where labels are most of the text, the figure is the page's content.
MAX_LABEL_SHARE = 0.3
MAX_EXCUSED_SHARE = 0.15  # of a page; with more garbled, its figures are a real loss


@once_per_page
def figure_labels(page: Page) -> Mask:
    """The placements of fonts that the page uses only inside a figure."""
    labels = np.zeros(len(page.placements), bool)
    if len(page.drawings) < MIN_MARKS:
        return labels
    inked = words(page).inked
    fonts = font_rows(page)
    for font in np.unique(fonts[inked]).tolist():
        own = inked & (fonts == font)
        if _is_figure(page, page.placements.boxes[own], page.placements.boxes[inked]):
            labels |= own
    labels &= labels.sum() <= MAX_LABEL_SHARE * glyph_count(page)
    return labels


def running_text(page: Page, affected: Mask) -> Mask:
    """Some placements without those that label a figure, unless that is much of the page."""
    labels = affected & figure_labels(page)
    return affected & ~labels if labels.sum() <= MAX_EXCUSED_SHARE * glyph_count(page) else affected


def _is_figure(page: Page, own: Floats, everything: Floats) -> bool:
    region = np.concatenate((own[:, :2].min(axis=0), own[:, 2:].max(axis=0)))[None]
    text = everything[holds_centres(region, everything)[0]]
    covered, whole = areas(text).sum(), areas(region)[0]
    if covered > MAX_PLOT_COVER * whole:
        return False
    fills, points = page.drawings.box, page.drawings.complexity
    thick = (fills[:, 2:] - fills[:, :2]).min(axis=1) > RULE_WIDTH
    marking = (thick | (points >= ROUND_MARK)) & holds_centres(region, fills)[0]
    marks = np.flatnonzero(marking)[:MAX_MARKS_TESTED]
    marks = marks[~holds_centres(fills[marks], text).any(axis=1)]
    if areas(fills[marks]).sum() >= BARS_COVER * whole:  # one path may hold a series of bars
        return bool(np.maximum(points[marks] // ROUND_MARK, 1).sum() >= MIN_MARKS)
    if covered > MAX_TEXT_COVER * whole:
        marks = marks[points[marks] >= ROUND_MARK]
    return len(marks) >= MIN_MARKS
