"""Settles by pixels whether suspect glyphs show."""

import numpy as np

from textlayer.evidence.groups import most_of
from textlayer.evidence.hidden.areas import BLACK, DARK, PICTURE, grey, painted_areas
from textlayer.evidence.hidden.grounds import (
    PAPER_CONTRAST,
    UNSEEN_CONTRAST,
    is_black_on_black,
    least_contrast,
)
from textlayer.evidence.hidden.overlaps import stack
from textlayer.evidence.hidden.pixels import (
    BLOT,
    EVEN,
    Tones,
    scale_for,
    tones_shown,
    tones_without,
    usual_tone,
)
from textlayer.evidence.hidden.suspects import Hiding, illegible
from textlayer.evidence.hidden.wording import real_words, says_something
from textlayer.evidence.text import word_numbers
from textlayer.model.glyphs import Ints, Mask, Paint
from textlayer.model.page import Page

# Paint that does not hide a glyph wholly has still scribbled it out if it darkens its ground by
# this many levels, and the glyph changes the mean by no more than this share of its contrast.
SCRIBBLE_DARKENING, SHOWING_THROUGH = 60, 0.08
NEARLY_OPAQUE = 0.8  # a thinner tint only dims a page

_KINDS = np.arange(Hiding.LAYER_OFF + 1)
_NEEDS_PIXELS = np.isin(
    _KINDS, (Hiding.TRANSPARENT, Hiding.BACKGROUND, Hiding.COVERED, Hiding.CUT_OUT)
)


def confirmed(page: Page, suspected: Ints) -> Ints:
    """How each placement is hidden, with those that do show cleared."""
    hiding = _by_pixels(page, suspected)
    # Text that leaves a mark may still be too small, or too crowded, to read.
    return np.where(hiding > 0, hiding, illegible(page) * (suspected > 0))


def _by_pixels(page: Page, suspected: Ints) -> Ints:
    hiding, runs, run = suspected.copy(), page.runs, page.placements.run
    painted = _NEEDS_PIXELS[hiding] & ((runs.alpha > 0) | runs.masked)[run]
    # MuPDF draws some Type 3 glyphs itself, and then reports their text as invisible.
    drawn_by_mupdf = page.type3_runs & (runs.paint == Paint.INVISIBLE)
    doubtful = painted | (hiding == Hiding.INVISIBLE) & drawn_by_mupdf[run]
    rows = np.flatnonzero(doubtful)
    if len(rows) <= 2 and not real_words(page, doubtful, letters=1):
        hiding[rows] = Hiding.SHOWN
        return hiding

    shown = tones_shown(page, rows, scale := scale_for(page, rows))
    contrast, word = least_contrast(page)[run[rows]], word_numbers(page)[rows]
    own, usual = grey(runs.color.clip(0))[run[rows]], usual_tone(shown)
    # Text that is only a clip cannot be left out of a render.
    is_clip = (runs.paint == Paint.CLIP)[run[rows]]
    cover, areas = stack(page).cover[rows], painted_areas(page)
    inked_over = _is_dark_paint(page)[cover]
    unseen = (np.ptp(shown, axis=1) <= contrast) | is_clip & inked_over & areas.solid[cover]
    ground = stack(page).ground[rows]
    # A stroke may only outline a dark fill, so there its own tone must be the one that shows.
    is_line = areas.stroked[ground] & (grey(areas.color[stack(page).fill[rows]]) <= DARK)
    black = np.where(is_line, np.maximum(grey(areas.color[ground]), own) + UNSEEN_CONTRAST, BLACK)
    in_own_color = inked_over | (hiding[rows] == Hiding.BACKGROUND) & (usual <= black)
    unseen |= in_own_color & (usual <= BLOT) & (own <= usual + UNSEEN_CONTRAST)
    on_black = is_black_on_black(page, areas.color[ground], run[rows]) & (usual <= black)
    unseen |= on_black & _is_plain(page)[run[rows]]
    # With nothing over it, a word shows if most of the ground is far from its colour.
    stands_out = most_of(word, abs(np.median(shown, axis=1) - own) > 2 * PAPER_CONTRAST)
    stands_out &= (hiding[rows] == Hiding.BACKGROUND) & _is_plain(page)[run[rows]]
    comparable = painted[rows] & ~is_clip & ~stands_out
    if (open_words := np.isin(word, word[comparable & ~unseen])).any():
        omitted = np.unique(run[rows[comparable]])
        without = shown.copy()
        without[open_words] = tones_without(page, rows[open_words], scale, omitted)
        same = abs(without - shown).max(axis=1) <= contrast
        scribbled = most_of(word, inked_over & _scribbled_out(page, rows, shown, without))
        unseen |= comparable & (same | scribbled)
    # The edge of a box, or a neighbour's ink, can reach into the first or last letter of a word.
    hiding[rows[~(unseen | most_of(word, unseen))]] = Hiding.SHOWN
    hiding[doubtful & _lone_marks(page, hiding > 0)] = Hiding.SHOWN
    return hiding


def _scribbled_out(page: Page, rows: Ints, shown: Tones, without: Tones) -> Mask:
    """Whether too little of each glyph shows, through the gaps in dark paint, to read it."""
    areas, run, cover = painted_areas(page), page.placements.run[rows], stack(page).cover[rows]
    ground, paint = grey(areas.color)[stack(page).fill[rows]], without.mean(axis=1)
    darkened = paint <= np.minimum(ground - SCRIBBLE_DARKENING, DARK + EVEN)
    contrast = abs(ground - grey(page.runs.color.clip(0))[run]).clip(DARK)
    faint = abs(without - shown).mean(axis=1) <= SHOWING_THROUGH * contrast
    # An even coat of opaque paint has no gaps, so what shows through it is highlighted.
    is_coat = (areas.alpha[cover] == 1) & (areas.breadth[cover] > page.runs.size[run] / 2)
    is_coat &= (areas.color[cover] >= 0) & (np.ptp(without, axis=1) <= UNSEEN_CONTRAST)
    scribbled: Mask = darkened & faint & ~is_coat
    return scribbled


def _is_dark_paint(page: Page) -> Mask:
    """The areas that are dark, or are patterns and so may be."""
    areas = painted_areas(page)
    is_dark = np.where(areas.color < 0, areas.color != PICTURE, grey(areas.color) <= DARK)
    dark: Mask = is_dark & (areas.alpha >= NEARLY_OPAQUE)
    return dark


def _is_plain(page: Page) -> Mask:
    """The runs that are painted in full, in their own colour."""
    runs = page.runs
    plain: Mask = (runs.alpha == 1) & (runs.color >= 0) & ~runs.masked & ~runs.odd_clip
    return plain


def _lone_marks(page: Page, unseen: Mask) -> Mask:
    """A dot or a dash can slip between the points that are read, so it takes two in a row."""
    placements, rows = page.placements, np.flatnonzero(says_something(page))
    own, lone = unseen[rows], np.zeros_like(unseen)
    for row in rows[own & ~np.append(own[1:], False) & ~np.append(False, own[:-1])].tolist():
        text = page.glyphs[placements.glyph[row]].text
        lone[row] = not (text.isalnum() or placements.replaced[row])
    return lone
