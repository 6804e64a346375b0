"""Settles by pixels whether suspect glyphs show."""

import numpy as np

from textlayer.evidence.hidden.areas import grey
from textlayer.evidence.hidden.grounds import UNSEEN_CONTRAST
from textlayer.evidence.hidden.pixels import WHY, Tones, as_shown, framing, tones
from textlayer.evidence.hidden.suspects import Hiding
from textlayer.evidence.hidden.wording import real_words, says_something
from textlayer.evidence.text import word_numbers
from textlayer.model.glyphs import Ints, Mask, Paint
from textlayer.model.page import Page

# From this size in points, a watermark can be made out at this much less contrast than print.
WATERMARK_SIZE, WATERMARK_CONTRAST = 24, 4
# Mean grey levels of a glyph's core. Up to the first it is a blot, as no face is so heavy. Up to
# the second it is scribbled over, if the glyph itself darkens it by no more than the third.
BLOT, SCRIBBLE, SHOWING_THROUGH = 40, 70, 20

_KINDS = np.arange(Hiding.LAYER_OFF + 1)
_AMONG_PAINT = np.isin(_KINDS, (Hiding.BACKGROUND, Hiding.COVERED))
_NEEDS_PIXELS = _AMONG_PAINT | np.isin(_KINDS, (Hiding.TRANSPARENT, Hiding.CUT_OUT))


def confirmed(page: Page, suspected: Ints) -> Ints:
    """How each placement is hidden, with those that do show cleared."""
    hiding, runs, run = suspected.copy(), page.runs, page.placements.run
    painted = _NEEDS_PIXELS[hiding] & ((runs.alpha > 0) | runs.veiled)[run]
    # MuPDF draws some Type 3 glyphs itself, and then reports their text as invisible.
    type3 = np.array([font.type == "Type3" for font in page.fonts])[runs.font]
    doubtful = painted | (hiding == Hiding.INVISIBLE) & (type3 & (runs.paint == 0))[run]
    rows = np.flatnonzero(doubtful)
    if len(rows) <= 2 and not real_words(page, doubtful, letters=1):
        hiding[rows] = Hiding.SHOWN
        return hiding

    boxes, (scale, region) = page.placements.boxes[rows], framing(page, rows)
    shown = tones(as_shown(page, scale, region), boxes)
    contrast = np.where(runs.size < WATERMARK_SIZE, UNSEEN_CONTRAST, WATERMARK_CONTRAST)[run[rows]]
    unseen = np.ptp(shown, axis=1) <= contrast
    may_be_blot = _AMONG_PAINT[hiding[rows]] & _is_darker(page, rows, shown)
    unseen |= may_be_blot & (shown.mean(axis=1) <= BLOT)
    # Text that is only a clip cannot be left out of a render.
    comparable = (painted & (runs.paint != Paint.CLIP)[run])[rows]
    if (comparable & ~unseen).any():
        omitted = np.unique(run[rows[comparable]])
        change = abs(tones(page.source.render_without(WHY, scale, region, omitted), boxes) - shown)
        scribbled = (shown.mean(axis=1) <= SCRIBBLE) & (change.mean(axis=1) <= SHOWING_THROUGH)
        unseen |= comparable & ((change.max(axis=1) <= contrast) | may_be_blot & scribbled)
    # The edge of a box, or a neighbour's ink, can reach into the first or last letter of a word.
    word = word_numbers(page)[rows]
    unseen |= (2 * np.bincount(word, unseen) > np.bincount(word))[word]
    hiding[rows[~unseen]] = Hiding.SHOWN
    hiding[doubtful & _lone_marks(page, hiding > 0)] = Hiding.SHOWN
    return hiding


def _is_darker(page: Page, rows: Ints, shown: Tones) -> Mask:
    """Whether each glyph is as dark as what shows there. Light text on dark is easy to read."""
    own = grey(page.runs.color)[page.placements.run[rows]]
    darker: Mask = own <= shown.mean(axis=1) + UNSEEN_CONTRAST
    return darker


def _lone_marks(page: Page, unseen: Mask) -> Mask:
    """A dot or a dash can slip between the points that are read, so it takes two in a row."""
    placements, rows = page.placements, np.flatnonzero(says_something(page))
    own, lone = unseen[rows], np.zeros_like(unseen)
    for row in rows[own & ~np.append(own[1:], False) & ~np.append(False, own[:-1])].tolist():
        text = page.glyphs[placements.glyph[row]].text
        lone[row] = not (text.isalnum() or placements.replaced[row])
    return lone
