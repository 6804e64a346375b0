"""Render a part of a page without its glyphs, and find the lines of text that are still there."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

import numpy as np

from textlayer.evidence.ink.grid import Grid
from textlayer.evidence.ink.lines import Lines, find_lines
from textlayer.evidence.ink.mask import MIN_CONTRAST, ink_mask
from textlayer.evidence.text import glyph_count
from textlayer.model.findings import Box
from textlayer.model.glyphs import Floats, Mask
from textlayer.model.page import Page, Raster, once_per_page

# A first render gives the whole page this many pixels: 100 dpi on letter paper, enough for 6 pt.
PAGE_PIXELS = 935_000
# Pixels per point. Print on a small page is no smaller than on a large one.
MAX_FIRST_SCALE = 3
# A picture is enlarged at most this much, which helps to part letters of a few pixels.
MAX_ENLARGEMENT = 1.25
# Lines whose letters are lower than this, in pixels, are at the limit, and others may be lost.
FINE_PRINT_HEIGHT = 4.4
# Fewer such letters are a footnote or a logo's, and not worth a finer render.
FINE_LETTERS = 100
# Below this scale ordinary print is lost altogether, as it is on a poster or a newspaper page.
LEGIBLE_SCALE = 0.9
# Ink outside lines, as a share of the pixels, that may be print too fine to make out.
UNEXPLAINED_INK = 0.004
# A finer render is this many times finer, or legible if that is more, within a bound.
CLOSER, MIN_GAIN, MAX_CLOSER_PIXELS = 2, 1.3, 8_000_000
# Past that bound a part is rendered, which is chosen from this many places each way.
PLACES_TRIED = 12
# Yellow on white, or red on green, leaves steps of only this many grey levels, at between these
# shares of the pixels. More are grain. It is looked for where no more than a stamp was found.
FAINT_STEP, FAINT_EDGES, STAMP_GLYPHS = 8, (0.002, 0.2), 100
# At this share of the scale, a stroke that is plain in one hue still makes a strong step.
COARSE = 0.35


@dataclass(frozen=True)
class InkRender:
    raster: Raster
    mask: Mask
    lines: Lines
    """In points on the page, whether or not any text lies over them."""
    kinds: dict[tuple[Box, bytes], Floats] = field(default_factory=dict)
    """The scores of its pictures, by their box and lines, for the next page that shows them."""

    @property
    def closest_scale(self) -> float:
        """The bound on a finer render of the same area."""
        return self.raster.scale * math.sqrt(MAX_CLOSER_PIXELS / self.mask.size)


def render_ink(
    page: Page, why: str, box: Box, detail: float = math.inf, with_glyphs: bool = False
) -> InkRender:
    """`detail` is the pixels per point beyond which a render shows nothing more."""
    return _render_once(page, why, box, detail, with_glyphs)


@once_per_page
def _render_once(page: Page, why: str, box: Box, detail: float, with_glyphs: bool) -> InkRender:
    # A small part of a large sheet can be rendered legibly at once.
    affordable = math.sqrt(PAGE_PIXELS / max(1.0, (box[2] - box[0]) * (box[3] - box[1])))
    scale = min(max(first_scale(page), min(affordable, LEGIBLE_SCALE)), detail * MAX_ENLARGEMENT)
    first = ink_in(page.source.render(why, scale, box, with_glyphs))
    return clearer(page, why, first, box, detail, with_glyphs)


def first_scale(page: Page) -> float:
    return min(math.sqrt(PAGE_PIXELS / max(1.0, page.width * page.height)), MAX_FIRST_SCALE)


def clearer(
    page: Page, why: str, first: InkRender, box: Box, detail: float, with_glyphs: bool = False
) -> InkRender:
    """`first`, unless its print is faint or fine, and a render by hue or a closer one has more."""
    scale = first.raster.scale
    if is_faint(page, first) and _is_plain_by_hue(page, why, first, box):
        by_hue = ink_in(page.source.render_by_hue(why, scale, box))
        if by_hue.lines.letters.sum() > 2 * first.lines.letters.sum() + STAMP_GLYPHS:
            return by_hue
    closer = min(max(CLOSER * scale, LEGIBLE_SCALE), detail * MAX_ENLARGEMENT)
    fits = first.closest_scale >= min(closer, LEGIBLE_SCALE / 2)
    closer = min(closer, first.closest_scale) if fits else closer
    if closer < MIN_GAIN * scale or not is_too_fine(first):
        return first
    if not fits:
        box = _busiest_part(first.raster, math.sqrt(MAX_CLOSER_PIXELS) / closer)
    second = ink_in(page.source.render(why, closer, box, with_glyphs))
    return second if second.lines.letters.sum() > first.lines.letters.sum() else first


def ink_in(raster: Raster) -> InkRender:
    mask = ink_mask(raster.pixels)
    lines = find_lines(raster.pixels, mask).placed(raster.left, raster.top, raster.scale)
    return InkRender(raster, mask, lines)


def is_faint(page: Page, render: InkRender) -> bool:
    """Whether it has little text, and sharp marks that are too pale in grey to be ink."""
    if max(glyph_count(page), render.lines.letters.sum()) > STAMP_GLYPHS:
        return False
    faint, strong = _edge_shares(render.raster)
    return FAINT_EDGES[0] + 4 * strong < faint < FAINT_EDGES[1]


def _is_plain_by_hue(page: Page, why: str, grey: InkRender, box: Box) -> bool:
    """A coarse render tells coloured print from the soft detail of a background."""
    coarse = page.source.render_by_hue(why, COARSE * grey.raster.scale, box)
    return _edge_shares(coarse)[1] > FAINT_EDGES[0] + _edge_shares(grey.raster)[1] / COARSE


def _edge_shares(raster: Raster) -> tuple[float, float]:
    """The shares of pixels at which the tone takes a faint step at least, and a strong one."""
    rows = raster.pixels[::4].astype(np.int16)
    steps = abs(rows[:, 2:] - rows[:, :-2])
    faint, strong = (np.count_nonzero(steps >= least) for least in (FAINT_STEP, MIN_CONTRAST))
    return float(faint / max(1, steps.size)), float(strong / max(1, steps.size))


def is_too_fine(render: InkRender) -> bool:
    lines, scale = render.lines, render.raster.scale
    fine = lines.letters[lines.height * scale < FINE_PRINT_HEIGHT].sum()
    if fine > max(FINE_LETTERS, lines.letters.sum() / 2):
        return True
    if scale >= LEGIBLE_SCALE:
        return False
    if scale < LEGIBLE_SCALE / 3:  # ordinary print is then no more than a tint
        return bool(np.ptp(render.raster.pixels) >= FAINT_STEP)
    in_lines = float(lines.length @ lines.height) * scale**2
    return bool(np.count_nonzero(render.mask) - in_lines > UNEXPLAINED_INK * render.mask.size)


def _busiest_part(raster: Raster, side: float) -> Box:
    """The square with the most detail, of a sheet too large to render legibly as a whole."""
    pixels = raster.pixels.astype(np.int16)
    busy = np.zeros(pixels.shape, np.bool_)
    # A rule changes the tone in one direction only.
    busy[1:, 1:] = abs(np.diff(np.diff(pixels, axis=0), axis=1)) >= FAINT_STEP / 2
    height, width = np.array(pixels.shape) / raster.scale
    steps = np.linspace(0, 1, PLACES_TRIED)
    x, y = np.meshgrid(steps * max(0, width - side), steps * max(0, height - side))
    corners = np.column_stack([x.ravel() + raster.left, y.ravel() + raster.top])
    boxes = np.hstack([corners, corners + np.minimum(side, (width, height))]).astype(np.float32)
    left, top, right, bottom = boxes[Grid(raster, 1).sums(busy, boxes).argmax()].tolist()
    return left, top, right, bottom
