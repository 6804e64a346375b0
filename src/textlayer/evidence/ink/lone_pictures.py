"""Search pictures by themselves, without a render of their page, and once for the document."""

from __future__ import annotations

import math

import numpy as np

from textlayer.evidence.boxes import areas, holds_centres
from textlayer.evidence.ink.margins import in_margin
from textlayer.evidence.ink.render import (
    MAX_ENLARGEMENT,
    InkRender,
    first_scale,
    ink_in,
    is_faint,
    is_too_fine,
)
from textlayer.model.cache import BoundedCache
from textlayer.model.glyphs import Floats, Ints
from textlayer.model.page import WHITE, Page, Raster, once_per_document
from textlayer.model.picture import Picture

# More pictures than this are tiles, which a render draws sooner.
MAX_PICTURES = 12
# Of a picture that is cropped to less than this share, most would be decoded for nothing.
MIN_SHOWN = 0.25
# Paint under less than this share of a picture, or over less of its letters, does not matter.
MIN_COVER = 0.1
# Print shows through paint that is less opaque than this.
OPAQUE = 0.7
# Past so many pieces of later paint, a render is quicker than comparing each with each line.
MAX_COVERS = 200
# A line is known by the paper around it.
PAPER_PIXELS = 12
# Room for about eight whole pages.
CACHED_PIXELS = 8_000_000


@once_per_document
def _searched() -> BoundedCache[tuple[object, ...], InkRender]:
    return BoundedCache(CACHED_PIXELS)


def letters_in_picture(page: Page, row: int) -> float | None:
    """The most letters that a picture shows between the margins. None if only a render can tell."""
    ink = _ink_in_pictures(page, np.array([row]), "a background or a banner has room for text")
    if ink is None or ink.raster.damaged or is_too_fine(ink) or is_faint(page, ink):
        return None
    return float(ink.lines.letters[~in_margin(page, ink.lines.boxes)].sum())


def ink_as_shown(page: Page, rows: Ints, why: str) -> InkRender | None:
    """What a render would find in these pictures. None if later paint may hide their lines."""
    images, fills = page.images, page.fills
    if len(rows) > MAX_PICTURES or (images.alpha[rows] < 1).any():
        return None
    ink = _ink_in_pictures(page, rows, why)
    if ink is None or ink.raster.damaged:
        return None
    first, lines = images.order[rows[0]], ink.lines
    later_images = (images.order > first) & (images.alpha >= OPAQUE)
    later_images[rows] = False
    later_fills = (fills.order > first) & (fills.alpha >= OPAQUE)
    covers = np.concatenate([images.box[later_images], fills.box[later_fills]])
    if len(lines) and len(covers) > MAX_COVERS:
        return None
    hidden = holds_centres(covers, lines.boxes).any(axis=0)
    return None if lines.letters[hidden].sum() > MIN_COVER * lines.letters.sum() else ink


def _ink_in_pictures(page: Page, rows: Ints, why: str) -> InkRender | None:
    images = page.images
    matrices, boxes = images.matrix[rows], images.box[rows]
    drawn = abs(matrices[:, 0] * matrices[:, 3])
    plain = ~matrices[:, 1:3].any(axis=1) & ~images.stencil[rows] & (images.alpha[rows] > 0)
    if not (plain & (areas(boxes) > MIN_SHOWN * drawn)).all():
        return None
    if any(_may_be_white_on_paint(page, row) for row in rows.tolist()):
        return None
    detail = np.sqrt(images.width[rows] * images.height[rows] / drawn).max()
    scale = min(first_scale(page), MAX_ENLARGEMENT * float(detail))
    pictures = {row: page.source.stored_picture(row) for row in rows.tolist()}
    key = (scale, matrices.tobytes(), boxes.tobytes(), *(each.key for each in pictures.values()))
    if (ink := _searched(page).get(key)) is None:
        ink = ink_in(_pasted(page, pictures, scale))
        _searched(page).keep(key, ink, ink.mask.size)
    if why not in page.source.costly_checks:
        page.source.costly_checks.append(why)
    return ink


def _pasted(page: Page, pictures: dict[int, Picture], scale: float) -> Raster:
    """The pictures, by their rows, on white where the page has them."""
    shown = np.rint(page.images.box[list(pictures)] * scale).astype(np.intp)
    origin = shown[:, :2].min(axis=0) - PAPER_PIXELS
    width, height = shown[:, 2:].max(axis=0) + PAPER_PIXELS - origin
    pixels, damaged = np.full((height, width), 255, np.uint8), False
    for (row, picture), (left, top, right, bottom) in zip(
        pictures.items(), (shown - [*origin, *origin]).tolist(), strict=True
    ):
        across, _, _, down, x, y = (page.images.matrix[row] * scale).tolist()
        grey = picture.grey(math.ceil(abs(across)), math.ceil(abs(down)))
        whole = grey.pixels[:: 1 if down > 0 else -1, :: 1 if across > 0 else -1]
        first_row = max(0, top + origin[1] - round(y + min(0, down)))
        first_column = max(0, left + origin[0] - round(x + min(0, across)))
        part = whole[first_row:, first_column:][: bottom - top, : right - left]
        under = pixels[top : top + part.shape[0], left : left + part.shape[1]]
        under[:] = np.minimum(under, part) if picture.is_masked else part
        damaged |= grey.damaged
    left, top = (origin / scale).tolist()
    return Raster(pixels, left, top, scale, damaged)


def _may_be_white_on_paint(page: Page, row: int) -> bool:
    """White letters in a masked picture show against an earlier fill or picture, but not alone."""
    images, fills = page.images, page.fills
    coloured = fills.box[(fills.order < images.order[row]) & (fills.color != WHITE)]
    earlier = np.concatenate([images.box[:row], coloured])
    on_paint = _shares_covered(images.box[row], earlier).sum() > MIN_COVER
    return bool(on_paint) and page.source.stored_picture(row).is_masked


def _shares_covered(box: Floats, others: Floats) -> Floats:
    sides = np.minimum(others[:, 2:], box[2:]) - np.maximum(others[:, :2], box[:2])
    shares: Floats = sides.clip(0).prod(axis=1) / max(1.0, float(areas(box[None])[0]))
    return shares
