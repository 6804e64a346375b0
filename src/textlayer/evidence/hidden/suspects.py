"""Decides from cheap facts which glyphs may not show, and why."""

from enum import IntEnum

import numpy as np

from textlayer.config.thresholds import Thresholds
from textlayer.evidence.boxes import around
from textlayer.evidence.hidden.pixels import POINTS, tones
from textlayer.evidence.hidden.plates import PICTURE, channels, grey, plates, stack
from textlayer.evidence.ink.doubt import find_doubt
from textlayer.evidence.ink.look import Look, look_at
from textlayer.evidence.text import words
from textlayer.model.glyphs import Floats, Font, Glyph, Ints, Mask, Paint
from textlayer.model.page import Page, Raster, once_per_page

# Levels out of 255. A difference up to this is lost on a screen and in print.
UNSEEN_CONTRAST = 12
# Scanned paper is this far from the white that is meant to vanish on it.
PAPER_CONTRAST = 40
# Points. Nobody reads this without zooming; the fine print of contracts is 4 or more.
TINY_SIZE = 1.6
# On a page that is itself tiny, the limit is this share of its longer side.
TINY_SHARE = 1 / 400
# Ems. A shape that is no larger is a button or a banner, and is taken to lie under its text.
FRAME_EMS = 6
# Up to this many pairs of run and plate, comparing them all is quicker than going by glyph.
MAX_QUICK_PAIRS = 40_000
GROUND_SCALE = 0.5  # pixels per point: enough for the tone of a picture

WHY = "some text may be hidden"
_PAINTED = Paint.FILL | Paint.STROKE
_PALE = 0xE0E0E0  # a colour with all these bits is close to white


class Way(IntEnum):
    """How a glyph is hidden."""

    SHOWN = 0
    INVISIBLE = 1
    TRANSPARENT = 2
    BACKGROUND = 3
    TINY = 4
    COVERED = 5
    REDACTED = 6
    CLIPPED = 7
    OFF_PAGE = 8


def suspects(page: Page) -> Ints | None:
    """For each placement, the way in which it may be hidden. None on an ordinary page."""
    placements, runs = page.placements, page.runs
    if not len(placements):
        return None
    unpainted = (runs.paint & _PAINTED == 0) | _inkless(page)
    clear = runs.alpha <= UNSEEN_CONTRAST / 255
    tiny = runs.size < min(TINY_SIZE, TINY_SHARE * max(page.width, page.height))
    pale = runs.color & _PALE == _PALE
    odd = unpainted | clear | tiny | pale | runs.veiled
    if not (odd.any() or placements.clipped.any() or _plated(page)):
        return None

    run = placements.run
    ways = runs.veiled[run] * int(Way.TRANSPARENT)
    ways[_like_ground(page, pale) & ~unpainted[run]] = Way.BACKGROUND
    ways[stack(page).cover > 0] = Way.COVERED
    ways[tiny[run] & (ways == Way.SHOWN)] = Way.TINY
    ways[clear[run]] = Way.TRANSPARENT
    ways[unpainted[run]] = Way.INVISIBLE
    if (runs.paint == Paint.CLIP).any():
        # Mode 7 and pattern fills show whatever is painted next, through the letters.
        ways[(runs.paint == Paint.CLIP)[run] & (stack(page).cover > 0)] = Way.SHOWN
    ways[~words(page).inked] = Way.SHOWN
    if placements.clipped.any():
        spaces = np.array([glyph.text.isspace() for glyph in page.glyphs])[placements.glyph]
        x, y = placements.x, placements.y
        on_page = (x > 0) & (x < page.width) & (y > 0) & (y < page.height)
        cut = placements.clipped & ~spaces
        ways[cut] = np.where(on_page, Way.CLIPPED, Way.OFF_PAGE)[cut]
    return ways if ways.any() else None


@once_per_page
def picture_look(page: Page) -> Look | None:
    """The render, without text, that the search for text in pictures makes anyway."""
    doubt = find_doubt(page, Thresholds.missing_share)
    return look_at(page, doubt.why, doubt.box, doubt.detail) if doubt else None


def _inkless(page: Page) -> Mask | bool:
    """The runs in a font whose letters are all blank, as those of some OCR programs are."""
    known: dict[Glyph, bool] = page.source.document_memo.setdefault(_inkless, {})

    def has_ink(glyph: Glyph) -> bool:
        if glyph not in known:
            known[glyph] = glyph.has_ink()
        return known[glyph]

    inked: set[Font] = set()
    blank: set[Font] = set()
    for glyph in page.glyphs:
        if (font := glyph.font) not in inked and glyph.text.isalpha():
            (inked if not font.embedded or has_ink(glyph) else blank).add(font)
    blank -= inked
    return bool(blank) and np.array([font in blank for font in page.fonts])[page.runs.font]


def _plated(page: Page) -> bool:
    """Whether any run meets a plate that is painted after it, or may have its colour."""
    if len(found := plates(page)) == 1:
        return False
    placements, runs = page.placements, page.runs
    if len(found) * len(runs.order) > MAX_QUICK_PAIRS:
        return True
    starts = np.flatnonzero(placements.run[1:] != placements.run[:-1]) + 1
    starts = np.concatenate(([0], starts))
    run = placements.run[starts]
    reach = runs.size[run] / 2
    left, top, right, bottom = found.box[1:].T[:, :, None]
    meets = np.minimum.reduceat(placements.y, starts) - reach < bottom
    meets &= np.maximum.reduceat(placements.y, starts) + reach > top
    meets &= np.minimum.reduceat(placements.x, starts) - reach < right
    meets &= np.maximum.reduceat(placements.x, starts) + reach > left
    plate, met = meets.nonzero()
    if not len(plate):
        return False
    plate, run = plate + 1, run[met]
    if ((found.order[plate] > runs.order[run]) | (found.color[plate] == PICTURE)).any():
        return True
    return bool(_alike(found.color[plate], runs.color[run]).any())


def _like_ground(page: Page, pale: Mask) -> Mask:
    """The placements whose colour may be that of what they are drawn on."""
    found, ground, run = plates(page), stack(page).ground, page.placements.run
    # Neighbours share a run and a ground, so each stretch of them is judged once.
    changes = np.concatenate(([True], (run[1:] != run[:-1]) | (ground[1:] != ground[:-1])))
    under, text = ground[changes], run[changes]
    color, alpha = page.runs.color[text], page.runs.alpha[text]
    alike = (found.color[under] >= 0) & _alike(found.color[under], color, alpha)
    # A large shape may be a frame, with paper inside it.
    sides = found.box[under, 2:] - found.box[under, :2]
    large = sides.min(axis=1) > FRAME_EMS * page.runs.size[text]
    alike |= (large & ~found.solid[under] | (found.alpha[under] < 1)) & pale[text]
    alike |= (found.color[under] < 0) & pale[text]
    suspect: Mask = alike[changes.cumsum() - 1]

    pictured = np.flatnonzero(found.color[ground] == PICTURE)
    if len(pictured) and (look := picture_look(page)):
        suspect[pictured] = _blends_in(page, look.raster, pictured)
    elif len(pictured := pictured[suspect[pictured]]):
        region = around(page, page.placements.boxes[pictured])
        behind = page.source.render(WHY, GROUND_SCALE, region, text=False)
        suspect[pictured] = _blends_in(page, behind, pictured)
    return suspect


def _blends_in(page: Page, raster: Raster, rows: Ints) -> Mask:
    """Which of these placements have about the tone of most of the picture behind them."""
    level = grey(page.runs.color)[page.placements.run[rows], None]
    blends = np.ones(len(rows), np.bool_)
    for points in (2, POINTS):  # a few points clear nearly all
        behind = tones(raster, page.placements.boxes[rows[blends]], points)
        blends[blends] = (
            2 * (abs(behind - level[blends]) <= PAPER_CONTRAST).sum(axis=1) >= points**2
        )
    return blends


def _alike(first: Ints, second: Ints, alpha: Floats | float = 1) -> Mask:
    difference = abs(channels(first) - channels(second)).max(axis=-1)
    alike: Mask = difference * alpha <= UNSEEN_CONTRAST
    return alike
