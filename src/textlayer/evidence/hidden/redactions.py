"""Whether hidden words lie in a box that was put there to hide them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textlayer.evidence.boxes import centred_in, centres
from textlayer.evidence.characters import glyphs_at
from textlayer.evidence.groups import share_of
from textlayer.evidence.hidden.areas import (
    BLACK,
    DARK,
    PICTURE,
    TINTED,
    grey,
    painted_areas,
)
from textlayer.evidence.hidden.overlaps import stack
from textlayer.evidence.hidden.pixels import (
    BLOT,
    EVEN,
    WHY,
    scale_for,
    tones,
    tones_shown,
    usual_tone,
)
from textlayer.evidence.hidden.suspects import Hiding
from textlayer.evidence.hidden.topmost import LINE_HEIGHTS, company_of, look_of, size_of
from textlayer.evidence.hidden.wording import count_real_words, real_words, says_something
from textlayer.evidence.text import line_numbers, word_numbers, words
from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.page import Page, once_per_page

LABELLED_SHARE = 0.4  # of a glyph, in which a box still shows between the letters of its label
# A tinted box that is not fitted may be a sticky note. It takes this many words to rule that out.
TINTED_WORDS = 3
OFF_CENTRE = 0.1  # of a marker's width: the most by which it reaches further to one side
# Single glyphs are misjudged at a box's edge, so a word, line or box goes by a share of its own.
SOME, HALF = 1 / 3, 1 / 2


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
    look, size, company = box.look, box.size, box.company
    tone, uneven = _tones(page, box)
    has_marks = share_of(word_numbers(page), uneven & ~look.solid, hidden) >= SOME
    dark, tinted = (box.mostly(tone <= level) & (tone < np.inf) for level in (DARK, TINTED))

    redacted = _redacted(page, box, dark, tinted)
    covered = hiding == Hiding.COVERED
    # A light box with other words on it is a card, and is judged as a panel is.
    is_card = look.light & company.written_on & ~(size.low & company.retyped)
    fitted = size.fitted & ~has_marks & (look.over & ~is_card | tinted)
    fitted |= size.low & look.is_picture & covered  # as under a blurred or pixelated patch
    under_paint = look.over & (look.solid | size.line_high & (look.grey <= TINTED))
    private = covered | under_paint | size.over_tiny & look.solid | tinted | fitted | cropped
    return Boxed(redacted, fitted, private, has_marks & (size.low | ~hidden))


def _cropped_with_a_box(page: Page, off_page: Mask) -> Mask:
    """Those off the page that a dark box may cover. Its bounds are known only up to the edge."""
    found, fills = np.zeros_like(off_page), page.fills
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
    """What the topmost area at each hidden placement may be there for."""

    def __init__(self, page: Page, hiding: Ints, hidden: Mask) -> None:
        self._page, self._hidden, self._area = page, hidden, stack(page).top * hidden
        shown = says_something(page) & (hiding == Hiding.SHOWN)
        self.look = look_of(page, self._area, hidden)
        self.company = company_of(page, self._area, hidden, shown)
        self.size = size_of(page, self._area, hidden, self.look, self.company)
        self.clipped, self.blends = hiding == Hiding.CLIPPED, hiding == Hiding.BACKGROUND
        self.unpainted = (hiding == Hiding.INVISIBLE) | (hiding == Hiding.TRANSPARENT)

    @cached_property
    def covers(self) -> Mask:
        """Laid over the text, and no background."""
        look, size = self.look, self.size
        # With nothing drawn on it or after it, even a box over the whole page is none.
        is_last = self._area == len(painted_areas(self._page)) - 1
        is_last &= look.black & look.solid & ~self.company.written_on
        return np.asarray(look.over & (size.fitted | size.unbounded | size.modest | is_last))

    @cached_property
    def highlights(self) -> Mask:
        """Behind the text. One with a label is a banner, unless black words are lost in it too."""
        behind = self._hidden & ~self.look.over
        behind &= self.size.fitted | self.size.unbounded & self.blends
        return np.asarray(behind & (~self.company.labelled | self.look.black & self.blends))

    def is_scan(self) -> Mask:
        """Unpainted words on a large picture are an OCR layer, whose own check finds its boxes."""
        is_large = ~self.size.modest & ~self.size.unbounded
        return np.asarray(self.unpainted & self.look.is_picture & is_large)

    def is_letter(self) -> Mask:
        """A shape no larger than its unpainted glyph is that glyph's outline."""
        return np.asarray(self.unpainted & self.size.of_a_letter & ~self.look.over)

    def is_cell(self) -> Mask:
        """A schedule's cells are often filled in their text's colour, or cut off the next's."""
        lost_in_it = self.clipped | self.blends & ~self.company.inline
        return np.asarray(lost_in_it & ~self.look.black & ~self.look.is_picture)

    def is_shape(self) -> Mask:
        """In a diagram, a shape with a label of its own may lie over a few others."""
        few = np.bincount(self._area, words(self._page).starts & self._hidden) < TINTED_WORDS
        is_black = self.look.black & ~self.look.is_stroke  # any shape may have a black edge
        like_a_bar = is_black | self.size.low | self.company.inline
        return np.asarray(self.company.written_on & few[self._area] & ~like_a_bar)

    def mostly(self, dark: Mask) -> Mask:
        """Goes by the whole word or box, since a label, such as an exemption code, hides part."""
        of_area = share_of(self._area, dark, self._hidden)
        of_word = share_of(word_numbers(self._page), dark, self._hidden)
        mostly: Mask = (of_area >= SOME) & (self.look.solid | (of_word >= HALF))
        return mostly


def _redacted(page: Page, box: _Boxes, dark: Mask, tinted: Mask) -> Mask:
    look, size, company = box.look, box.size, box.company
    meant = (box.covers | box.highlights & ~box.is_cell()) & ~box.is_letter() & ~box.is_shape()
    # A figure that is cropped from another page has clipped text all over, and some meets a box.
    meant &= ~box.clipped | (share_of(line_numbers(page), meant, box.clipped) >= HALF)
    meant &= ~_plot_markers(page, meant)
    dark, tinted = meant & dark, meant & tinted & look.over
    if real_words(page, tinted) < TINTED_WORDS:
        tinted &= size.fitted & ~company.written_on & ~look.round
    redacted: Mask = dark | tinted
    if not real_words(page, redacted):
        # A character or two may be a choice in a filled bubble, or a label under a chart's marker.
        redacted = dark & size.low & ~company.labelled & (company.inline | look.over & ~look.round)
        redacted &= (
            real_words(page, redacted, 2) + real_words(page, redacted & company.whole_word, 1) > 0
        )
    return redacted


def _plot_markers(page: Page, among: Mask) -> Mask:
    """Glyphs of no width that are centred on their origin. A letter begins there."""
    still = among & (page.placements.advance == 0)
    markers = set()
    for glyph in glyphs_at(page, still):
        left, right = glyph.font.source.ink_span(glyph.glyph_id)
        if glyph.text.isalnum() and abs(left + right) < OFF_CENTRE * (right - left):
            markers.add(glyph)
    return np.asarray(still & page.where_any(markers.__contains__))


def _tones(page: Page, box: _Boxes) -> tuple[Floats, Mask]:
    """The grey that shows in each box that may be dark, and whether it has marks there.

    It is white where no box shows, and infinite for the other placements.
    """
    chosen = (box.covers | box.highlights) & ~box.look.light & ~box.is_scan()
    tone, marked = np.full(len(chosen), np.inf, np.float32), np.zeros_like(chosen)
    if len(rows := np.flatnonzero(chosen)):
        levels, own = tones_shown(page, rows, scale_for(page, rows)), box.look.grey[rows]
        usual, mean = usual_tone(levels), levels.mean(axis=1)
        cases = [
            usual - levels.min(axis=1) <= EVEN,
            box.company.written_on[rows]
            & ((abs(levels - own[:, None]) <= EVEN).mean(axis=1) >= LABELLED_SHARE),
            ~box.look.is_picture[rows]
            & (mean <= np.where(box.look.may_be_letters[rows], BLOT, DARK)),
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
    marked = centred_in(marks, page.placements.boxes) & says_something(page)
    return np.array(marks, np.float32), marked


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
