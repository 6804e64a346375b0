"""Whether hidden words lie in a box that was put there to hide them."""

from dataclasses import dataclass

import numpy as np

from textlayer.evidence.boxes import areas as box_areas
from textlayer.evidence.boxes import centres, holds_centres
from textlayer.evidence.groups import share_of
from textlayer.evidence.hidden.areas import (
    BLACK,
    DARK,
    PICTURE,
    TINTED,
    channels,
    grey,
    painted_areas,
)
from textlayer.evidence.hidden.overlaps import HIDING_SHARE, stack
from textlayer.evidence.hidden.pixels import (
    BLOT,
    CORE,
    EVEN,
    WHY,
    scale_for,
    tones,
    tones_shown,
    usual_tone,
)
from textlayer.evidence.hidden.suspects import Hiding, illegible
from textlayer.evidence.hidden.wording import count_real_words, real_words, says_something
from textlayer.evidence.text import line_numbers, word_numbers, words
from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.page import Page, once_per_page

LABELLED_SHARE = 0.4  # of a glyph, in which a box still shows between the letters of its label
# A tinted box that is not fitted may be a sticky note. It takes this many words to rule that out.
TINTED_WORDS = 3
# A box is fitted to its text if it is at most this many ems high, or the text takes this share.
MAX_BOX_EMS, MIN_BOX_FILLING = 3, 0.15
# Shares of the page. One that is laid over text may be roomier, and more so if it is black and
# bare. A larger one is a panel, or the background of a slide.
MAX_BOX_AREA, MAX_BLACK_BOX_AREA = 0.08, 0.6
ROUND_ASPECT = 1.5  # a shape that is no longer, for its width, is a bubble or a marker
# Single glyphs are misjudged at a box's edge, so a word, line or box goes by a share of its own.
SOME, HALF, MOST = 1 / 3, 1 / 2, 2 / 3
LETTER_EMS = 1.2  # the most that the outline of one letter takes
SAME_LINE_EMS = 0.3  # a correction is typed no further off the line
LABEL_CONTRAST = 60  # levels by which a label is lighter than its box
LINE_HEIGHTS = (5, 40)  # points: of a box that stands in for a line of text


@dataclass(frozen=True)
class Boxed:
    """Masks of hidden placements, by where they lie."""

    redacted: Mask
    """Blacked out."""
    fitted: Mask
    """In a box of any colour that is fitted to them."""
    private: Mask
    """Wherever somebody may have meant to remove them."""
    pictured: Mask
    """On a small picture or outline that shows marks at the same spot."""


def find_boxed(page: Page, hiding: Ints) -> Boxed:
    off_page = hiding == Hiding.OFF_PAGE
    hidden = (hiding != Hiding.SHOWN) & ~off_page & (stack(page).top > 0)
    cropped = _cropped_with_a_box(page, off_page)
    if not hidden.any():
        return Boxed(hidden, hidden, cropped, hidden)
    box = _Boxes(page, hiding, hidden)
    tone, uneven = _tones(page, box)
    has_marks = share_of(word_numbers(page), uneven & ~box.solid, hidden) >= SOME
    dark, tinted = (box.mostly(tone <= level) & (tone < np.inf) for level in (DARK, TINTED))

    redacted = _redacted(page, box, dark, tinted)
    # A light box with other words on it is a card, and is judged as a panel is.
    is_card = box.light & box.written_on & ~box.retyped
    fitted = box.fitted & ~has_marks & (box.over & ~is_card | tinted) | box.pasted_over
    under_paint = box.over & (box.solid | box.line_high & (box.grey <= TINTED))
    under_paint |= box.black & box.line_high & box.solid & box.tiny
    private = (hiding == Hiding.COVERED) | under_paint | tinted | fitted | cropped
    return Boxed(redacted, fitted, private, has_marks & (box.low | ~hidden))


def _cropped_with_a_box(page: Page, off_page: Mask) -> Mask:
    """Those off the page that a dark box may cover. Its bounds are known only up to the edge."""
    found, fills = np.zeros_like(off_page), page.drawings
    if off_page.any() and fills:
        corner = page.width, page.height
        at_edge = ((fills.box[:, :2] <= 0) | (fills.box[:, 2:] >= corner)).any(axis=1)
        spots = centres(page.placements.boxes[off_page]).clip(0, corner)
        order = page.runs.order[page.placements.run[off_page]]
        for row in np.flatnonzero(at_edge & fills.is_box & (grey(fills.color) <= DARK)).tolist():
            inside = ((spots >= fills.box[row, :2]) & (spots <= fills.box[row, 2:])).all(axis=1)
            found[off_page] |= inside & (order < fills.order[row])
    return found


class _Boxes:
    """Masks of the hidden placements, by what is true of the topmost area at each."""

    def __init__(self, page: Page, hiding: Ints, hidden: Mask) -> None:
        areas, layers, runs = painted_areas(page), stack(page), page.runs
        self._page, self._hidden, self._area = page, hidden, layers.top * hidden
        area, run = self._area, page.placements.run
        color, sides = areas.color[area], areas.sides
        size, shorter = sides.prod(axis=1), sides.min(axis=1)
        shown = says_something(page) & (hiding == Hiding.SHOWN)

        # What the area is, and whether it lies over the text or behind it.
        self.over = hidden & (layers.cover > 0)
        self.solid, self.is_picture = areas.solid[area], color == PICTURE
        self.grey = grey(areas.color)[area]
        self.light = self.solid & (self.grey > TINTED)
        self.black = (color >= 0) & (channels(areas.color).max(axis=1) <= BLACK)[area]
        self.round = ~self.solid & (color >= 0) & (sides.max(axis=1) < ROUND_ASPECT * shorter)[area]
        # Bold outlines are as dark as a scribble. They are fills, or strokes beneath their text.
        is_fill = ~areas.stroked[area] & (shorter[area] > HIDING_SHARE * CORE * runs.size[run])
        self.may_be_letters = ~self.solid & (color >= 0) & (is_fill | ~self.over)

        # How its size compares with the text's.
        self.low = hidden & (shorter[area] <= MAX_BOX_EMS * runs.size[run])
        self.line_high = self.low | (shorter[area] <= LINE_HEIGHTS[1])
        # Tiny letters are no measure of their box. Pale ones may be a shrunken figure's labels.
        self.tiny = hidden & (illegible(page) == Hiding.TINY)
        self.low |= self.tiny & self.black & self.line_high & (grey(runs.color)[run] <= BLACK)
        text_size = np.bincount(area, box_areas(page.placements.boxes), len(areas))
        self.fitted = self.low | hidden & (text_size >= MIN_BOX_FILLING * size)[area]
        # One path or one clear picture may draw all of a page's boxes, so its bounds say nothing.
        unbounded = ~self.solid & ~self.is_picture | self._shared_with(layers.cover[shown])

        # What text does show: on it, in the same line, and in the same word.
        self.written_on = self._shared_with(layers.ground[shown])
        ground = grey(areas.color.clip(0))[layers.ground]
        lighter = grey(runs.color)[run] > ground + LABEL_CONTRAST
        self.labelled = self._shared_with(layers.ground[shown & lighter])
        self.inline = share_of(line_numbers(page), shown, shown | hidden) > 0
        self.whole_word = share_of(word_numbers(page), shown, shown | hidden) == 0
        self.clipped, self.blends = hiding == Hiding.CLIPPED, hiding == Hiding.BACKGROUND
        self.retyped = self.low & self._on_same_line(layers.ground, shown)
        # As a blurred or pixelated patch is.
        self.pasted_over = self.low & self.is_picture & (hiding == Hiding.COVERED)
        few = np.bincount(area, words(page).starts & hidden)[area] < TINTED_WORDS
        # In a diagram, a shape with a label of its own may lie over a few others.
        self.is_shape = self.written_on & few & ~(self.black | self.low | self.inline)

        # Whether it could be a redaction: a cover over the text, or a highlight in its colour.
        most = np.where(self.black & ~self.labelled, MAX_BLACK_BOX_AREA, MAX_BOX_AREA)
        roomy = size[area] <= most * page.width * page.height
        # With nothing drawn on it or after it, even a box over the whole page is no background.
        is_last = self.black & self.solid & ~self.written_on & (area == len(areas) - 1)
        self.covers = self.over & (self.fitted | unbounded | roomy | is_last)
        # Behind text, a box with a label is a banner, unless black words are lost in it too.
        self.highlights = hidden & ~self.over & (self.fitted | unbounded & self.blends)
        self.highlights &= ~self.labelled | self.black & self.blends
        # Unpainted words on a large picture are an OCR layer, whose own check finds its boxes.
        unpainted = (hiding == Hiding.INVISIBLE) | (hiding == Hiding.TRANSPARENT)
        on_scan = self.is_picture & ~roomy & ~unbounded
        # A shape no larger than its unpainted glyph is that glyph's outline.
        is_letter = self.round & (shorter[area] < LETTER_EMS * runs.size[run])
        self.on_scan, self.on_letter = unpainted & on_scan, unpainted & is_letter

    def _shared_with(self, rows: Ints) -> Mask:
        shared: Mask = np.bincount(rows, minlength=len(painted_areas(self._page)))[self._area] > 0
        return shared

    def _on_same_line(self, ground: Ints, shown: Mask) -> Mask:
        """Whether the words that show on the box stand where the hidden ones do."""
        page, count = self._page, len(painted_areas(self._page))
        on_box = np.bincount(ground, shown, count).clip(1)
        offsets = [
            abs((np.bincount(ground, place * shown, count) / on_box)[self._area] - place)
            for place in (page.placements.x, page.placements.y)
        ]
        near = np.minimum(*offsets) <= SAME_LINE_EMS * page.runs.size[page.placements.run]
        return share_of(self._area, near, self._hidden) > MOST

    def mostly(self, dark: Mask) -> Mask:
        """Goes by the whole word or box, since a label, such as an exemption code, hides part."""
        of_area = share_of(self._area, dark, self._hidden)
        of_word = share_of(word_numbers(self._page), dark, self._hidden)
        mostly: Mask = (of_area >= SOME) & (self.solid | (of_word >= HALF))
        return mostly


def _redacted(page: Page, box: _Boxes, dark: Mask, tinted: Mask) -> Mask:
    # A schedule's cells are often filled in the colour of their text, or cut off a neighbour's.
    is_cell = ~box.black & ~box.is_picture & (box.clipped | box.blends & ~box.inline)
    meant = (box.covers | box.highlights & ~is_cell) & ~(box.on_letter & ~box.over) & ~box.is_shape
    # A figure that is cropped from another page has clipped text all over, and some meets a box.
    meant &= ~box.clipped | (share_of(line_numbers(page), meant, box.clipped) >= HALF)
    dark, tinted = meant & dark, meant & tinted & box.over
    if real_words(page, tinted) < TINTED_WORDS:
        tinted &= box.fitted & ~box.written_on & ~box.round
    redacted: Mask = dark | tinted
    if not real_words(page, redacted):
        # A character or two may be a choice in a filled bubble, or a label under a chart's marker.
        redacted = dark & box.low & ~box.labelled & (box.inline | box.over & ~box.round)
        redacted &= (
            real_words(page, redacted, 2) + real_words(page, redacted & box.whole_word, 1) > 0
        )
    return redacted


def _tones(page: Page, box: _Boxes) -> tuple[Floats, Mask]:
    """The grey that shows in each box that may be dark, and whether it has marks there.

    It is white where no box shows, and infinite for the other placements.
    """
    chosen = (box.covers | box.highlights) & ~box.light & ~box.on_scan
    tone, marked = np.full(len(chosen), np.inf, np.float32), np.zeros_like(chosen)
    if len(rows := np.flatnonzero(chosen)):
        levels, own = tones_shown(page, rows, scale_for(page, rows)), box.grey[rows]
        usual, mean = usual_tone(levels), levels.mean(axis=1)
        cases = [
            usual - levels.min(axis=1) <= EVEN,
            box.written_on[rows]
            & ((abs(levels - own[:, None]) <= EVEN).mean(axis=1) >= LABELLED_SHARE),
            ~box.is_picture[rows] & (mean <= np.where(box.may_be_letters[rows], BLOT, DARK)),
        ]
        tone[rows] = np.select(cases, [usual, own, mean], 255)
        marked[rows] = ~np.any(cases, axis=0)
    return tone, marked


@once_per_page
def marked_for_redaction(page: Page) -> tuple[Floats, Mask] | None:
    """The boxes of Redact annotations, which applying them removes, and the placements in them."""
    marks = [box for each in page.annotations if each.subtype == "Redact" for box in each.boxes]
    if not marks:
        return None
    boxes = np.array(marks, np.float32)
    return boxes, holds_centres(boxes, page.placements.boxes).any(axis=0) & says_something(page)


@once_per_page
def boxes_with_actual_text(page: Page) -> list[tuple[Floats, str]]:
    """Black boxes that have replaced some glyphs, but keep the words as their ActualText."""
    found = []
    for orders, text in page.graphic_texts:
        areas = painted_areas(page)
        rows = slice(*areas.order.searchsorted([orders.start, orders.stop]))
        boxes, heights = areas.box[rows], areas.sides[rows].min(axis=1)
        is_box = areas.solid[rows] | (areas.color[rows] == PICTURE)
        is_box &= (heights >= LINE_HEIGHTS[0]) & (heights <= LINE_HEIGHTS[1])
        is_bar = is_box & (areas.sides[rows].max(axis=1) >= 2 * heights)
        if is_bar.any() and count_real_words(text):
            left, top, right, bottom = (box := boxes[is_bar][:1])[0].tolist()
            if tones(page.source.render(WHY, 1, (left, top, right, bottom)), box).max() <= BLACK:
                found.append((boxes[is_box], text))
    return found
