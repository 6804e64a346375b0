"""Decides from cheap facts which glyphs may not show, and why."""

from enum import IntEnum

import numpy as np

from textlayer.config.thresholds import Thresholds
from textlayer.evidence.hidden.pixels import tones
from textlayer.evidence.hidden.plates import PAPER, PICTURE, channels, grey, plates, stack
from textlayer.evidence.ink.doubt import find_doubt
from textlayer.evidence.ink.look import Look, look_at
from textlayer.evidence.text import words
from textlayer.model.glyphs import Ints, Mask, Paint
from textlayer.model.page import Page, once_per_page

# Levels out of 255. A difference up to this is lost on a screen and in print.
UNSEEN_CONTRAST = 12
# Scanned paper is this far from the white that is meant to vanish on it.
PAPER_CONTRAST = 40
# Points. Nobody reads this without zooming; the fine print of contracts is 4 or more.
TINY_SIZE = 1.6
# On a page that is itself tiny, the limit is this share of its longer side.
TINY_SHARE = 1 / 400
# Up to this many pairs of run and plate, comparing them all is quicker than going by glyph.
MAX_QUICK_PAIRS = 40_000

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
    unpainted = runs.paint & int(Paint.FILL | Paint.STROKE) == 0
    clear = runs.alpha * 255 <= UNSEEN_CONTRAST
    tiny = runs.size < min(TINY_SIZE, TINY_SHARE * max(page.width, page.height))
    pale = (runs.color & _PALE == _PALE) & ~unpainted
    if not ((unpainted | clear | tiny | pale).any() or placements.clipped.any() or _plated(page)):
        return None

    run = placements.run
    ways = np.zeros(len(run), np.intp)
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


def _plated(page: Page) -> bool:
    """Whether any run meets a plate that is painted after it, or may have its colour."""
    if not (len(page.drawings) or len(page.images)) or len(found := plates(page)) == 1:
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
    alike |= ~found.solid[under] & _alike(np.array([PAPER]), color)
    alike |= (found.color[under] < 0) & pale[text]
    suspect: Mask = alike[changes.cumsum() - 1]

    pictured = np.flatnonzero(found.color[ground] == PICTURE)
    if len(pictured) and (look := picture_look(page)):
        suspect[pictured] = blends_in(page, look, pictured)
    return suspect


def blends_in(page: Page, look: Look, rows: Ints) -> Mask:
    """Which of these placements have about the tone of most of the picture behind them."""
    level = grey(page.runs.color)[page.placements.run[rows]]
    behind = tones(look.raster, page.placements.boxes[rows])
    blends: Mask = (abs(behind - level[:, None]) <= PAPER_CONTRAST).mean(axis=1) > 0.5
    return blends


def _alike(first: Ints, second: Ints, alpha: "np.ndarray | float" = 1) -> Mask:
    difference = abs(channels(first) - channels(second)).max(axis=-1)
    alike: Mask = difference * alpha <= UNSEEN_CONTRAST
    return alike
