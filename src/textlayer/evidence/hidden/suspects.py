"""Decides from cheap facts which glyphs may not show, and why."""

import numpy as np

from textlayer.evidence.hidden.areas import blocks, is_block, painted_areas, paints_areas
from textlayer.evidence.hidden.grounds import is_pale, least_contrast, like_ground, may_match
from textlayer.evidence.hidden.overlaps import HIDING_SHARE, meetings, stack, stretches
from textlayer.evidence.hidden.pixels import CORE
from textlayer.evidence.hidden.wording import says_something
from textlayer.model.glyphs import Font, Glyph, Ints, Mask, Paint
from textlayer.model.page import Page, once_per_document, once_per_page

# Points. Nobody reads this without zooming; the fine print of contracts is 4 or more.
TINY_SIZE = 1.6
# On a page that is itself tiny, the limit is this share of its longer side.
TINY_SHARE = 1 / 400
# Letters are piled up if this many in a row start within so many ems. Fewer are a letter with
# its accents, as are glyphs that advance by less than the last.
PILE_LETTERS, PILE_EMS, PILE_ADVANCE = 7, 0.6, 0.16

_PAINTED = Paint.FILL | Paint.STROKE


class Hiding:
    """How a glyph is hidden. It is no enum, because numpy is quicker with plain ints."""

    SHOWN = 0
    INVISIBLE = 1
    TRANSPARENT = 2
    BACKGROUND = 3
    TINY = 4
    PILED = 5
    COVERED = 6
    REDACTED = 7
    CUT_OUT = 8
    """Outside its clip's outline but inside that outline's box, where MuPDF still says it."""
    CLIPPED = 9
    OFF_PAGE = 10
    LAYER_OFF = 11


def suspects(page: Page) -> Ints | None:
    """For each placement, how it may be hidden. None on an ordinary page."""
    placements, runs = page.placements, page.runs
    if not len(placements):
        return None
    unpainted = (runs.paint & _PAINTED == 0) | _inkless(page)
    clear = 255 * runs.alpha <= least_contrast(page)
    odd = unpainted | clear | _tiny(page) | is_pale(runs.color) | runs.masked | runs.odd_clip
    any_clipped = placements.clipped.any()
    if not (odd.any() or any_clipped or len(_piled(page)) or _meets_paint(page)):
        return None

    run, covered = placements.run, stack(page).cover > 0
    hiding = np.where(runs.masked, Hiding.TRANSPARENT, runs.odd_clip * Hiding.CUT_OUT)[run]
    hiding[like_ground(page, ~(unpainted | clear)[run] & ~covered)] = Hiding.BACKGROUND
    np.copyto(hiding, illegible(page), where=illegible(page) > 0)
    hiding[covered & ~_is_own_cover(page)] = Hiding.COVERED
    hiding[clear[run]] = Hiding.TRANSPARENT
    hiding[unpainted[run]] = Hiding.INVISIBLE
    if (runs.paint == Paint.CLIP).any():
        # Mode 7 and pattern fills show whatever is painted next, through the letters.
        hiding[(runs.paint == Paint.CLIP)[run] & covered] = Hiding.COVERED
    if any_clipped:
        x, y = placements.x, placements.y
        on_page = (x > 0) & (x < page.width) & (y > 0) & (y < page.height)
        cut = placements.clipped
        hiding[cut] = np.where(on_page, Hiding.CLIPPED, Hiding.OFF_PAGE)[cut]
    hiding *= says_something(page)
    return hiding if hiding.any() else None


@once_per_page
def illegible(page: Page) -> Ints:
    """For each placement, whether it is tiny or piled up."""
    hiding: Ints = (_tiny(page) * Hiding.TINY)[page.placements.run]
    piled = _piled(page)
    hiding[piled[hiding[piled] == 0]] = Hiding.PILED
    return hiding


def _tiny(page: Page) -> Mask:
    return page.runs.size < min(TINY_SIZE, TINY_SHARE * max(page.width, page.height))


@once_per_document
def _has_ink(glyph: Glyph) -> bool:
    return glyph.has_ink()


def _inkless(page: Page) -> Mask | bool:
    """The runs in a font whose letters are all blank, as those of some OCR programs are."""
    inked: set[Font] = set()
    blank: set[Font] = set()
    for glyph in page.glyphs:
        if (font := glyph.font) not in inked and glyph.text.isalpha():
            (inked if not font.embedded or _has_ink(page, glyph) else blank).add(font)
    blank -= inked
    return bool(blank) and np.array([font in blank for font in page.fonts])[page.runs.font]


@once_per_page
def _piled(page: Page) -> Ints:
    """The placements that negative spacing has set on top of each other."""
    placements = page.placements
    if np.count_nonzero(placements.gap < -PILE_ADVANCE) < PILE_LETTERS - 1:
        return np.empty(0, np.intp)
    letters = np.flatnonzero(says_something(page) & (placements.advance > PILE_ADVANCE))
    x, y, last = placements.x[letters], placements.y[letters], PILE_LETTERS - 1
    reach = (PILE_EMS * page.runs.size).take(placements.run[letters[:-last]])
    distance = np.maximum(abs(x[last:] - x[:-last]), abs(y[last:] - y[:-last]))
    if not len(first := np.flatnonzero(distance < reach)):
        return first
    rows = letters[first[:, None] + np.arange(PILE_LETTERS)]
    spread = np.maximum(np.ptp(placements.x[rows], axis=1), np.ptp(placements.y[rows], axis=1))
    # A letter that is struck several times over is only bold.
    changes = np.count_nonzero(np.diff(placements.glyph[rows]), axis=1)
    return np.unique(rows[(spread < reach[first]) & (changes >= PILE_LETTERS // 2)])


def _is_own_cover(page: Page) -> Mask | np.bool_:
    """A block is among the painted areas. It hides no text of its own, except an ActualText."""
    return is_block(page) & ~page.placements.replaced if blocks(page) else np.False_


def _meets_paint(page: Page) -> bool:
    """Whether enough paint to hide a glyph comes after some text, or may have its colour."""
    if not paints_areas(page):
        return False
    areas, runs = painted_areas(page), page.runs
    enough = HIDING_SHARE * CORE * runs.size
    if areas.breadth[1:].sum() < enough.min():  # a few rules, wherever they lie
        return False
    text = stretches(page)
    paint = np.zeros(len(text.run))
    for area, stretch in meetings(page):
        if len(area):
            run = text.run[stretch]
            may_hide = areas.order[area] > runs.order[run]
            may_hide |= may_match(page, areas.color[area], run)
            paint += np.bincount(stretch, areas.breadth[area] * may_hide, len(paint))
    return bool((paint >= enough[text.run]).any())
