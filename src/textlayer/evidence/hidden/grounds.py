"""Whether text may have the colour of the fill, picture or pattern that it is drawn on."""

import numpy as np
from numpy.typing import NDArray

from textlayer.evidence.boxes import around
from textlayer.evidence.hidden.areas import BLACK, PICTURE, channels, grey, painted_areas
from textlayer.evidence.hidden.overlaps import stack
from textlayer.evidence.hidden.pixels import WHY, tones
from textlayer.model.cache import BoundedCache
from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.page import Page

# Levels out of 255. A difference up to this is lost on a screen and in print.
UNSEEN_CONTRAST = 12
# From this size in points, a watermark can be made out at a third of that.
WATERMARK_SIZE, WATERMARK_CONTRAST = 24, 4
HEADING_SIZE = 18  # points; from here, dim letters on black can be made out
# Scanned paper is this far from the white that is meant to vanish on it.
PAPER_CONTRAST = 40
# Ems. A shape that is no larger is a button or a banner, and is taken to lie under its text.
FRAME_EMS = 6
THUMBNAIL_SIDE = 128  # pixels: on a picture of a whole page, two for each line of text
MAX_THUMBNAILS = 16  # for more pictures than this, one render is quicker
SMALL_PATTERN = 30  # points
GROUND_SCALE = 0.25  # pixels per point: enough for the tone behind a letter

_PALE = 0xE0E0E0  # a colour with all these bits is close to white
_thumbnails: BoundedCache[bytes, NDArray[np.uint8]] = BoundedCache(256)


def is_pale(color: Ints) -> Mask:
    pale: Mask = color & _PALE == _PALE
    return pale


def least_contrast(page: Page) -> Ints:
    """For each run, the difference in levels up to which it cannot be seen."""
    return np.where(page.runs.size < WATERMARK_SIZE, UNSEEN_CONTRAST, WATERMARK_CONTRAST)


def may_match(page: Page, ground: Ints, run: Ints) -> Mask:
    """Whether each run may be lost on a colour. A picture or a pattern may match any."""
    color = page.runs.color[run]
    difference = abs(channels(ground) - channels(color)).max(axis=-1) * page.runs.alpha[run]
    alike: Mask = (difference <= least_contrast(page)[run]) | (ground < 0) | (color < 0)
    return alike | is_black_on_black(page, ground, run)


def is_black_on_black(page: Page, ground: Ints, run: Ints) -> Mask:
    """The blacks of print, of the web and of a highlighter differ, but not so that one can read."""
    lightest = np.maximum(channels(ground), channels(page.runs.color[run])).max(axis=-1)
    both: Mask = (lightest <= BLACK) & (page.runs.size[run] < HEADING_SIZE)
    return both


def like_ground(page: Page, painted: Mask) -> Mask:
    """Those of the painted placements that may have the colour of what they are drawn on."""
    areas, layers = painted_areas(page), stack(page)
    suspect = _like_fill(page, layers.fill) & painted
    color = areas.color[layers.ground]
    if len(hatched := np.flatnonzero((layers.ground != layers.fill) & (color >= 0) & painted)):
        suspect[hatched] |= may_match(page, color[hatched], page.placements.run[hatched])
    if not (unknown := (color < 0) & painted).any():
        return suspect
    # A pattern the size of a line is too small for a coarse render.
    small = areas.sides.min(axis=1)[layers.ground] < SMALL_PATTERN
    suspect |= unknown & small & (color != PICTURE)
    if len(rows := np.flatnonzero(unknown & ~(small & (color != PICTURE)))):
        behind = _tone_behind(page, rows)
        own = grey(page.runs.color)[page.placements.run[rows]]
        # Where a picture is white it may be clear, and show the fill.
        clear = behind >= 255 - UNSEEN_CONTRAST
        suspect[rows] = (abs(behind - own) <= PAPER_CONTRAST) | (clear & suspect[rows])
    return suspect


def _like_fill(page: Page, fill: Ints) -> Mask:
    areas, run = painted_areas(page), page.placements.run
    # Neighbours share a run and a ground, so each stretch of them is judged once.
    changes = np.concatenate(([True], (run[1:] != run[:-1]) | (fill[1:] != fill[:-1])))
    under, text = fill[changes], run[changes]
    color = areas.color[under]
    # A large shape may be a frame, with paper inside it. Paper also shows through a thin tint.
    large = areas.sides[under].min(axis=1) > FRAME_EMS * page.runs.size[text]
    thin = (255 - grey(color)) * areas.alpha[under] <= PAPER_CONTRAST
    may_be_paper = ~areas.solid[under] & (large | thin)
    alike = may_match(page, color, text) | may_be_paper & is_pale(page.runs.color[text])
    suspect: Mask = alike[changes.cumsum() - 1]
    return suspect


def _tone_behind(page: Page, rows: Ints) -> Floats:
    """The grey level at each of these placements, which lie on pictures or patterns."""
    areas, images, ground = painted_areas(page), page.images, stack(page).ground[rows]
    boxes, distinct = page.placements.boxes[rows], np.unique(ground)
    levels = np.empty(len(rows), np.float32)
    if len(distinct) <= MAX_THUMBNAILS and (areas.color[distinct] == PICTURE).all():
        shown = images.order.searchsorted(areas.order[distinct])
        if not images.stencil[shown].any():  # its colour is no part of a stencil
            for area, image in zip(distinct.tolist(), shown.tolist(), strict=True):
                levels[ground == area] = _tone_in_picture(page, image, boxes[ground == area])
            # A thumbnail is laid on white, so a match on a masked picture may be false.
            own = grey(page.runs.color)[page.placements.run[rows]]
            matched = shown[np.isin(distinct, ground[abs(levels - own) <= PAPER_CONTRAST])]
            if not any(page.source.stored_picture(image).is_masked for image in matched.tolist()):
                return levels
    raster = page.source.render(WHY, GROUND_SCALE, around(page, boxes), text=False)
    levels[:] = np.median(tones(raster, boxes, 3), axis=1)
    return levels


def _tone_in_picture(page: Page, image: int, boxes: Floats) -> Floats:
    """From a thumbnail, which serves every page that has the picture as its background."""
    picture = page.source.stored_picture(image)
    if (pixels := _thumbnails.get(picture.key)) is None:
        pixels = picture.grey(THUMBNAIL_SIDE, THUMBNAIL_SIDE).pixels
        _thumbnails.keep(picture.key, pixels)
    a, b, c, d, e, f = page.images.matrix[image].tolist()
    x, y = (boxes[:, 0] + boxes[:, 2]) / 2 - e, (boxes[:, 1] + boxes[:, 3]) / 2 - f
    scale = THUMBNAIL_SIDE / (a * d - b * c or 1)
    spots = np.nan_to_num(np.stack((y * a - x * b, x * d - y * c)) * scale)
    row, column = spots.clip(0, THUMBNAIL_SIDE - 1).astype(np.intp)
    levels: Floats = 255 - (255 - pixels[row, column]) * page.images.alpha[image]
    return levels
