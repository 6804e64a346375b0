"""Search a background, letterhead or watermark by itself, and once for the whole document."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from textlayer.evidence.boxes import areas, holds_centres
from textlayer.evidence.ink.lines import Lines
from textlayer.evidence.ink.margins import in_margin
from textlayer.evidence.ink.render import first_scale, ink_in, is_faint, is_too_fine
from textlayer.model.glyphs import Floats
from textlayer.model.page import Page, Raster, once_per_document
from textlayer.model.picture import Picture

WHY = "a background or a banner has room for text"
WHITE = 0xFFFFFF
# Of a picture whose box is much larger than the page, most would be decoded for nothing.
MAX_PAGES_OF_AREA = 2


@dataclass(frozen=True)
class _Searched:
    lines: Lines
    """In points from the picture's first pixel."""
    has_white: bool
    """White may be a gap in its mask, so what lies under the picture may matter."""


@once_per_document
def _searched() -> dict[tuple[bytes, int, int, float], _Searched | None]:
    return {}


def letters_in_picture(page: Page, row: int) -> float | None:
    """The letters that a picture shows between the margins. None if only a render can tell."""
    across, skew, tilt, down, x, y = page.images.matrix[row].tolist()
    too_large = not abs(across * down) < MAX_PAGES_OF_AREA * page.width * page.height
    if skew or tilt or too_large or page.images.stencil[row] or not page.images.alpha[row]:
        return None
    picture, scale = page.source.stored_picture(row), first_scale(page)
    width, height = (max(1, round(abs(side) * scale)) for side in (across, down))
    known, key = _searched(page), (picture.key, width, height, scale)
    if key not in known:
        known[key] = _search(picture, width, height, scale)
    if WHY not in page.source.costly_checks:
        page.source.costly_checks.append(WHY)
    if (found := known[key]) is None or (found.has_white and _is_on_paint(page, row)):
        return None
    corners = found.lines.boxes.reshape(-1, 2, 2) * np.sign([across, down]) + (x, y)
    boxes: Floats = np.sort(corners, axis=1).reshape(-1, 4).astype(np.float32)
    return float(found.lines.letters[~in_margin(page, boxes)].sum())


def _search(picture: Picture, width: int, height: int, scale: float) -> _Searched | None:
    pixels, damaged = picture.grey(width, height)
    ink = ink_in(Raster(pixels, 0, 0, scale))
    if damaged or is_too_fine(ink) or is_faint(ink):
        return None
    return _Searched(ink.lines, bool(pixels.max() == 255))


def _is_on_paint(page: Page, row: int) -> bool:
    """Whether white letters in this picture would show, against an earlier fill or picture."""
    images, fills = page.images, page.drawings
    order, box = images.order[row], images.box[row : row + 1]
    coloured = fills.box[(fills.order < order) & (fills.color != WHITE)]
    earlier = np.concatenate([images.box[:row], coloured])
    return bool((holds_centres(earlier, box)[:, 0] & (2 * areas(earlier) > areas(box))).any())
