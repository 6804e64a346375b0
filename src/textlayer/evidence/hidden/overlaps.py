"""Which painted areas lie under and over each glyph."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from textlayer.evidence.groups import expand
from textlayer.evidence.hidden.areas import PICTURE, TINTED, grey, painted_areas
from textlayer.evidence.hidden.pixels import CORE
from textlayer.model.glyphs import Break, Floats, Ints, Mask
from textlayer.model.page import Page, once_per_page

HIDING_SHARE = 0.5  # of a glyph's core; paint that takes less leaves it readable
# Pale paint that is thinner than this, all coats together, leaves what is under it in sight.
HIDING_ALPHA = 0.75
BATCH = 256  # areas that are held against the text at once
TALL = 0.02  # of the page's height
SMALLEST_CORE = 0.01  # points, for an accent, which has no width


@dataclass(frozen=True)
class Stretches:
    """Columns with a row for each stretch of glyphs in one run and on one line."""

    start: Ints
    length: Ints
    run: Ints
    box: Floats
    """Around the cores of its glyphs."""


@dataclass(frozen=True)
class Stack:
    """For each placement, rows of the painted areas that take most of it, or 0 for none."""

    ground: Ints
    """The last that was painted before it."""
    fill: Ints
    """The same, with pictures left out."""
    cover: Ints
    """The last that was painted after it. A pale wash counts only if nothing else does."""
    under_picture: Mask
    """Whether a picture is among those painted after it."""

    @property
    def top(self) -> Ints:
        top: Ints = np.maximum(self.ground, self.cover)
        return top


@once_per_page
def _cores(page: Page) -> Floats:
    """Rows of left, top, right and bottom."""
    boxes = page.placements.boxes.T
    inset = (boxes[2:] - boxes[:2]) * ((1 - CORE) / 2) - SMALLEST_CORE
    cores: Floats = np.concatenate((boxes[:2] + inset, boxes[2:] - inset))
    return cores


@once_per_page
def stretches(page: Page) -> Stretches:
    run, cores = page.placements.run, _cores(page)
    opens = page.placements.breaks >= Break.LINE
    opens[1:] |= run[1:] != run[:-1]
    start = opens.nonzero()[0]
    corners = np.fmin.reduceat(cores[:2], start, 1), np.fmax.reduceat(cores[2:], start, 1)
    length = np.append(start[1:], len(run)) - start
    return Stretches(start, length, run[start], np.concatenate(corners).T)


def meetings(page: Page) -> Iterator[tuple[Ints, Ints]]:
    """Batches of an area's row and a stretch's row, for each pair whose boxes overlap."""
    boxes, text = painted_areas(page).box, stretches(page).box
    if len(boxes) <= BATCH:
        area, stretch = _overlapping(boxes[1:], text)
        yield area + 1, stretch
        return
    # Areas that are level with each other meet few of the page's lines, unless one is tall.
    top, bottom = boxes[1:, 1], boxes[1:, 3]
    by_height = (top + page.height * (bottom - top > TALL * page.height)).argsort() + 1
    for first in range(0, len(by_height), BATCH):
        rows = by_height[first : first + BATCH]
        batch = boxes[rows]
        near = ((text[:, 1] < batch[:, 3].max()) & (text[:, 3] > batch[:, 1].min())).nonzero()[0]
        if len(near):
            area, stretch = _overlapping(batch, text[near])
            yield rows[area], near[stretch]


def _overlapping(first: Floats, second: Floats) -> tuple[Ints, ...]:
    left, top, right, bottom = first.T[:, :, None]
    x0, y0, x1, y1 = second.T.copy()
    meet = (top < y1) & (bottom > y0) & (left < x1) & (right > x0)
    return np.divmod(np.flatnonzero(meet), len(second))  # far quicker than nonzero in two axes


@once_per_page
def stack(page: Page) -> Stack:
    areas, text, cores = painted_areas(page), stretches(page), _cores(page)
    count, runs = len(page.placements), page.runs
    # Each has the ground of every glyph, then its cover. Thin areas hide a glyph only together.
    broad, thin = np.zeros((2, 2 * count), np.intp)
    thin_share, fill = np.zeros(2 * count), np.zeros(count, np.intp)
    under_picture = np.zeros(count, np.bool_)
    is_wash = (areas.alpha < HIDING_ALPHA) & (areas.color >= 0) & (grey(areas.color) > TINTED)
    wash, wash_alpha = np.zeros(count, np.intp), np.zeros(count)
    for area, stretch in meetings(page):
        if not len(area):
            continue
        run, lengths = text.run[stretch], text.length[stretch]
        later = (areas.order[area] > runs.order[run]).repeat(lengths)
        most = (areas.breadth[area] / (CORE * runs.size[run] + SMALLEST_CORE)).repeat(lengths)
        pair, nth = expand(lengths)
        glyph = text.start[stretch][pair] + nth
        own, other = cores.take(glyph, axis=1), areas.box[area].T.repeat(lengths, axis=1)
        shared = np.minimum(own[2:], other[2:]) - np.maximum(own[:2], other[:2])
        across, down = np.maximum(shared, 0) / (own[2:] - own[:2])
        share, area = np.fmin(across * down, most), area.repeat(lengths)

        if (washed := later & is_wash[area] & (share > 0)).any():
            np.maximum.at(wash, glyph[washed], area[washed])
            np.add.at(wash_alpha, glyph[washed], (share * areas.alpha[area])[washed])
            share[washed] = 0
        slot, is_broad = glyph + count * later, share >= HIDING_SHARE
        is_thin = ~is_broad & (share > 0)
        np.maximum.at(broad, slot[is_broad], area[is_broad])
        np.maximum.at(thin, slot[is_thin], area[is_thin])
        np.add.at(thin_share, slot[is_thin], share[is_thin].astype(np.float64))
        is_picture = areas.color[area] == PICTURE
        under_picture[glyph[is_broad & is_picture & later]] = True
        is_fill = is_broad & ~is_picture & ~later
        np.maximum.at(fill, glyph[is_fill], area[is_fill])
    ground, cover = np.maximum(broad, thin * (thin_share >= HIDING_SHARE)).reshape(2, count)
    cover = np.where(cover > 0, cover, wash * (wash_alpha >= HIDING_ALPHA))
    return Stack(ground, fill, cover, under_picture)
