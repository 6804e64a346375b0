"""Everything that a page paints besides letters, as one table of areas."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from textlayer.evidence.boxes import shorter_sides, sides
from textlayer.model.bitmap import PIXELS_PER_EM
from textlayer.model.glyphs import Floats, Glyph, Ints, Mask
from textlayer.model.page import WHITE, Page, once_per_document, once_per_page

PICTURE = -2  # in place of a colour, as -1 is for a pattern
# Grey levels. Paint is black, dark or tinted up to these. Lighter paint is taken for paper.
BLACK, DARK, TINTED = 60, 100, 170
HAIRLINE = 0.25  # points: about what a pen of width 0 draws
FRAME_PENS = 4  # a stroked box whose sides are longer, in widths of its pen, is open inside
# Glyphs that paint a box. The last two are those of Webdings and Wingdings.
BLOCKS = frozenset("█▉▊▇▆▓■◼▮⬛\uf067\uf06e")
# Any other is one if it is this many ems each way, and has as much ink in its box as a disc.
BLOCK_EMS, BLOCK_INK = 0.4, 0.7
# Annotations that a viewer shows as an icon, which is no part of the page.
ICONS = ("Text", "FileAttachment", "Sound")

_FILLERS = frozenset(" ._-0")  # the glyphs that sound pages often repeat
_CHANNEL_SHIFTS = np.array([16, 8, 0])
_LUMINANCE = np.array([0.3, 0.59, 0.11], np.float32)


@dataclass(frozen=True)
class Areas:
    """Fills, strokes, pictures and block glyphs as columns, in painting order. Row 0 is paper."""

    box: Floats
    color: Ints
    alpha: Floats
    order: Ints
    solid: Mask
    """Whether it fills its box with its colour."""
    stroked: Mask
    breadth: Floats
    """The most paint, in points, that a line across it can meet."""

    def __len__(self) -> int:
        return len(self.order)

    @cached_property
    def sides(self) -> Floats:
        return sides(self.box)


def paints_areas(page: Page) -> bool:
    return bool(page.fills or page.strokes or page.images or blocks(page))


@once_per_page
def painted_areas(page: Page) -> Areas:
    fills, strokes, images = page.fills, page.strokes, page.images
    parts: list[tuple[Any, ...]] = [
        ([(0, 0, page.width, page.height)], WHITE, 1, 0, True, False, np.inf)
    ]
    if fills:
        parts.append(
            (fills.box, fills.color, fills.alpha, fills.order, fills.is_box, False, np.inf)
        )
    if strokes:
        breadth = np.maximum(strokes.pen, HAIRLINE) * _passes(page)
        parts.append(
            (strokes.box, strokes.color, strokes.alpha, strokes.order, False, True, breadth)
        )
    if images:
        parts.append((images.box, PICTURE, images.alpha, images.order, False, False, np.inf))
    if blocks(page):
        chosen, runs = is_block(page), page.runs
        run = page.placements.run[chosen]
        # They may share a place in the order with the text that they were typed over.
        paint = runs.color[run], runs.alpha[run], runs.order[run] + 1
        parts.append((page.placements.boxes[chosen], *paint, False, False, np.inf))
    return _merged(parts, [each.orders for each in page.annotations if each.subtype in ICONS])


def _passes(page: Page) -> Ints:
    """How often each stroke can pass over one glyph: once for each segment, but a frame once."""
    strokes = page.strokes
    shorter = shorter_sides(strokes.box)
    is_frame = strokes.is_box & (shorter > FRAME_PENS * strokes.pen)
    return np.where(is_frame, 1, np.maximum(strokes.complexity - 1, 1))


def _merged(parts: list[tuple[Any, ...]], left_out: list[range]) -> Areas:
    """Each part has the columns of `Areas`, or one value for a whole column."""
    boxes = [np.asarray(part[0], np.float32) for part in parts]
    box = np.concatenate(boxes)
    table, start = np.empty((6, len(box))), 0
    for own, part in zip(boxes, parts, strict=True):
        for column, values in zip(table, part[1:], strict=True):
            column[start : start + len(own)] = values
        start += len(own)
    shorter = shorter_sides(box)
    np.minimum(table[5], shorter, out=table[5])
    kept = (shorter > 0) & (table[1] > 0)
    for orders in left_out:
        kept &= (table[2] < orders.start) | (table[2] >= orders.stop)
    kept[0] = True
    rows = kept.nonzero()[0]
    rows = rows[table[2, rows].argsort(kind="stable")]
    color, alpha, order, is_box, stroked, breadth = table[:, rows]
    solid = (is_box > 0) & (color >= 0) & (alpha == 1)
    alpha, breadth = alpha.astype(np.float32), breadth.astype(np.float32)
    return Areas(
        box[rows], color.astype(np.intp), alpha, order.astype(np.intp), solid, stroked > 0, breadth
    )


def is_block(page: Page) -> Mask:
    return page.where_any(blocks(page).__contains__)


@once_per_page
def blocks(page: Page) -> set[Glyph]:
    """The glyphs that paint a box. A symbol font's may say anything, but it takes a row of them."""
    rows = page.placements.glyph
    again = rows[1:] == rows[:-1]
    repeated = (page.glyphs[row] for row in set(rows[2:][again[1:] & again[:-1]].tolist()))
    found = {glyph for glyph in repeated if glyph.text not in _FILLERS and _is_solid(page, glyph)}
    if page.alphabet & BLOCKS:
        found |= {glyph for glyph in page.glyphs if glyph.text in BLOCKS}
    return found


@once_per_document
def _is_solid(glyph: Glyph) -> bool:
    (bitmap,) = glyph.font.source.draw([glyph.glyph_id])
    if not bitmap or min(bitmap.width, bitmap.height) < BLOCK_EMS * PIXELS_PER_EM:
        return False
    return bool(np.frombuffer(bitmap.ink, np.uint8).mean() >= 255 * BLOCK_INK)


def channels(color: Ints) -> Ints:
    levels: Ints = color[..., None] >> _CHANNEL_SHIFTS & 255
    return levels


def grey(color: Ints) -> Floats:
    """The level that a colour has in a render."""
    level: Floats = channels(color).astype(np.float32) @ _LUMINANCE
    return level
