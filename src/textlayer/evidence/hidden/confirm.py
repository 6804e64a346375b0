"""Settles by pixels whether suspect glyphs show, and whether a box was put there to hide them."""

import unicodedata

import numpy as np

from textlayer.evidence.boxes import around
from textlayer.evidence.hidden.pixels import tones
from textlayer.evidence.hidden.plates import PICTURE, channels, plates, stack
from textlayer.evidence.hidden.suspects import UNSEEN_CONTRAST, WHY, Way
from textlayer.evidence.text import word_numbers, words
from textlayer.model.glyphs import Ints, Mask, Paint
from textlayer.model.page import Page

# Pixels to the em, at which the strokes of a letter still leave a mark.
EM_PIXELS = 9
MIN_SCALE, MAX_SCALE = 0.25, 3
# Fewer suspects than this make no word, and are not worth a render.
MIN_GLYPHS = 3
# A box is black up to this grey. Up to the second it may be a sticky note or a tinted cell as well,
# and it takes this many words to show that it was meant to hide them.
BLACK_BOX, COLORED_BOX, COLORED_BOX_WORDS = 60, 170, 3
# A box is made for its text if it is at most this many ems high, or the text takes this share.
MAX_BOX_EMS, MIN_BOX_FILLING = 3, 0.15
# One that is laid over text may be roomier, up to this share of the page. A larger one is a panel.
MAX_BOX_AREA = 0.08


def confirmed(page: Page, suspected: Ints) -> Ints:
    """The ways of those placements that do not show."""
    ways = suspected.copy()
    run = page.placements.run
    painted = np.isin(ways, (Way.TRANSPARENT, Way.BACKGROUND, Way.COVERED))
    # MuPDF draws some Type 3 glyphs itself, and then reports their text as invisible.
    type3 = np.array([font.type == "Type3" for font in page.fonts])[page.runs.font]
    drawn = (ways == Way.INVISIBLE) & (type3 & (page.runs.paint == Paint.INVISIBLE))[run]
    unpainted = (ways == Way.INVISIBLE) & ~drawn
    boxed = unpainted & _on_box(page)
    rows = np.flatnonzero(painted | drawn | boxed)
    if len(rows) < MIN_GLYPHS:
        ways[painted | drawn] = Way.SHOWN
        return ways

    boxes = page.placements.boxes[rows]
    small = np.sort(page.runs.size[run[rows]])[len(rows) // 10]
    size = max(float(small), EM_PIXELS / MAX_SCALE)
    scale, region = max(EM_PIXELS / size, MIN_SCALE), around(page, boxes)
    shown = tones(page.source.render(WHY, scale, region), boxes)
    flat = np.ptp(shown, axis=1) <= UNSEEN_CONTRAST
    unseen = flat | boxed[rows]
    if (painted[rows] & ~flat).any():
        without = page.source.render_without(WHY, scale, region, np.unique(run[painted]))
        same = abs(tones(without, boxes) - shown).max(axis=1) <= UNSEEN_CONTRAST
        unseen |= painted[rows] & same
    # The edge of a box, or a neighbour's ink, can reach into the first or last letter of a word.
    word = word_numbers(page)[rows]
    unseen |= (2 * np.bincount(word, unseen) > np.bincount(word))[word]
    ways[rows[~unseen]] = Way.SHOWN
    _clear_lone_glyphs(page, ways, rows)

    # A tight box leaves paper at the top or foot of a glyph's own box.
    ground = np.sort(shown, axis=1)[:, shown.shape[1] * 2 // 3]
    even = ground - shown.min(axis=1) <= UNSEEN_CONTRAST
    for tone, least_words in ((BLACK_BOX, 1), (COLORED_BOX, COLORED_BOX_WORDS)):
        dark = np.zeros(len(ways), np.bool_)
        dark[rows] = even & (ground <= tone)
        redacted = _in_boxes(page, (ways > 0) & ~page.placements.clipped, dark)
        if real_words(page, redacted) >= least_words:
            ways[redacted] = Way.REDACTED
    return ways


def real_words(page: Page, chosen: Mask) -> int:
    """How many words have a few letters among these placements. XXXX and ____ are none."""
    rows = np.flatnonzero(chosen)
    if len(rows) < MIN_GLYPHS:
        return 0
    word, glyph = word_numbers(page)[rows], page.placements.glyph[rows]
    changes = np.append(False, (glyph[1:] != glyph[:-1]) & (word[1:] == word[:-1]))
    # Two Chinese characters make a name.
    wide = np.array([unicodedata.east_asian_width(g.text[:1] or " ") == "W" for g in page.glyphs])
    long_enough = np.bincount(word, 1 + wide[glyph]) >= MIN_GLYPHS
    return int(np.count_nonzero(long_enough & (np.bincount(word, changes) > 0)))


def _on_box(page: Page) -> Mask:
    """The placements whose topmost plate is a fill."""
    found, layers = plates(page), stack(page)
    top = np.maximum(layers.ground, layers.cover)
    on_box: Mask = (top > 0) & (found.color[top] != PICTURE)
    return on_box


def _clear_lone_glyphs(page: Page, ways: Ints, rendered: Ints) -> None:
    """A dot or a dash can slip between the points that are read, so it takes two in a row."""
    inked = np.flatnonzero(words(page).inked)
    unseen = ways[inked] > 0
    lone = unseen & ~np.append(unseen[1:], False) & ~np.append(False, unseen[:-1])
    ways[np.intersect1d(inked[lone], rendered, assume_unique=True)] = Way.SHOWN


def _in_boxes(page: Page, hidden: Mask, dark: Mask) -> Mask:
    """The hidden placements in a dark box that was made to fit them."""
    if not (hidden & dark).any():
        return hidden & dark
    found, layers, boxes = plates(page), stack(page), page.placements.boxes
    plate = np.where(hidden, np.maximum(layers.ground, layers.cover), 0)
    sides = found.box[:, 2:] - found.box[:, :2]
    text_area = np.bincount(plate, (boxes[:, 2:] - boxes[:, :2]).prod(axis=1), len(found))
    snug = sides.min(axis=1)[plate] <= MAX_BOX_EMS * page.runs.size[page.placements.run]
    snug |= (text_area >= MIN_BOX_FILLING * sides.prod(axis=1))[plate]
    snug |= (layers.cover > 0) & (sides.prod(axis=1) <= MAX_BOX_AREA * page.width * page.height)[
        plate
    ]
    # One path may draw all of a page's boxes, so its bounds say nothing.
    snug |= (~found.solid & (found.color >= 0))[plate]
    # A label on the box, such as an exemption code, leaves part of it uneven.
    mostly_dark = 3 * np.bincount(plate, dark, len(found)) >= np.bincount(plate, None, len(found))
    # Behind text, only black highlighting is meant to redact it. Any other colour is a banner.
    black = (found.color >= 0) & (channels(found.color).max(axis=1) <= BLACK_BOX)
    redacted: Mask = (plate > 0) & snug & mostly_dark[plate] & ((layers.cover > 0) | black[plate])
    return redacted
