"""Decide from cheap facts which parts of a page could hold text that it does not say."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from textlayer.evidence.boxes import areas, around, holds_centres, sides
from textlayer.evidence.ink.lone_pictures import letters_in_picture
from textlayer.evidence.ink.margins import in_margin
from textlayer.evidence.ink.outlines import (
    all_paths,
    letter_shapes,
    letters_in_paths,
    outlined_headings,
)
from textlayer.evidence.text import glyph_count, words
from textlayer.model.findings import Box
from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.page import Page, once_per_page

# The room that a letter of dense print takes: in square points, or on a small page as a share of
# the page, and in a picture's own pixels.
LETTER_AREA, LETTERS_ON_A_PAGE, LETTER_PIXELS = 60, 8000, 30
# Square points. A smaller picture is a dot of a leader or of a screen, and no letter.
SPECK_AREA = 2
# Beside more live letters than this, pictured print may be as much finer as theirs.
DENSE_PAGE = 5000
# Room for fewer letters than this holds a logo at most.
MIN_LETTERS = 20
# Pictures that hold this share of the room, between them, are not worth a larger render.
NEGLIGIBLE_ROOM = 0.05
# Paths with under this share of the letters that would matter are a logo or a watermark.
NOTABLE_PATHS = 0.4
# A glyph over a picture takes this many times its box, with its share of spaces and margins.
GLYPH_ROOM = 2.5
# Square points. A larger glyph is a watermark, which leaves room for text under it.
MAX_GLYPH_AREA = 1200
# Only so many of the largest pictures are tried as backgrounds. The rest keep all their room.
MAX_BACKGROUNDS = 8
# A background lies under this share of the visible glyphs.
UNDER_TEXT = 0.2
# A pasted line or paragraph is at least this share of the page's width, the second number of
# times as wide as high, and the third number of points high.
STRIP_WIDTH, STRIP_ASPECT, STRIP_HEIGHT = 0.45, 4, 7
# A logo in the margin is under this share of the page's width.
LOGO_WIDTH = 1 / 3
# A Type 3 glyph whose em is this share of the page's shorter side may be a whole picture.
PICTURE_GLYPH = 0.25
# Of the page's shorter side. A line is known by the paper around it.
PAPER_AROUND = 1 / 60

# Rows of these lead the eye or rule a line. Pictured ones are not counted, so nor are live ones.
LEADERS = frozenset(".…·_-")

NO_BOXES: Floats = np.empty((0, 4), np.float32)


@dataclass(frozen=True)
class SearchArea:
    why: str
    box: Box
    pictures: Floats
    outlines: Floats
    """Boxes of the paths that could be letters."""
    detail: float = np.inf
    """The pixels per point beyond which a render shows nothing more."""
    with_glyphs: bool = False
    """Whether the pictures are glyphs, which a render must then show."""
    rows: Ints | None = None
    """Of the page's images, if nothing else needs searching."""


@once_per_page
def said_letters(page: Page) -> int:
    """The live text that missing text is weighed against."""
    leaders = [nth for nth, glyph in enumerate(page.glyphs) if glyph.text in LEADERS]
    return max(0, glyph_count(page) - int(page.counts[leaders].sum()))


@once_per_page
def find_search_area(page: Page, share: float) -> SearchArea | None:
    """Where `share` of the page's text, a pasted passage or an outlined heading could be."""
    whole: Box = (0, 0, page.width, page.height)
    if _has_picture_glyphs(page):
        why = "a glyph is large enough to be a picture"
        return SearchArea(why, whole, np.array([whole], np.float32), NO_BOXES, with_glyphs=True)
    said = said_letters(page)
    if not said:
        return _all_that_is_drawn(page, whole)
    needed = max(MIN_LETTERS, said * share / max(1 - share, 0.01))
    outlines, in_paths = letters_in_paths(page, needed)
    if not (page.images or len(outlines)):
        return None
    headings = outlined_headings(page).boxes if len(outlines) else NO_BOXES
    room = _room(page, areas(page.images.box))
    if room.sum() + in_paths >= needed:
        room, free = _room_beside_text(page, room, needed - in_paths)
        if free + in_paths >= needed:
            holders = "pictures" if free > in_paths else "paths"
            why = f"{holders} have room for much of the page's text"
            outlines = outlines if in_paths >= NOTABLE_PATHS * needed else headings
            return _area(page, why, _worth_searching(room), outlines)
    if (passages := _pasted_passages(page)).any():
        return _area(page, "a picture has the shape of a pasted passage", passages, headings)
    if len(headings):
        why, pictures = "paths stand in a row like letters", page.images.box[room >= MIN_LETTERS]
        return SearchArea(why, _with_paper(page, headings), pictures, headings)
    return None


def _all_that_is_drawn(page: Page, whole: Box) -> SearchArea | None:
    if not (page.images or page.fills or page.strokes):
        return None
    why, paths = "the page says nothing, but shows something", all_paths(page).boxes
    pictures = _worth_searching(_room(page, areas(page.images.box)))
    if pictures.any() and not len(paths):
        return _area(page, why, pictures, NO_BOXES)
    drawn = np.concatenate([page.images.box, paths])
    box = _with_paper(page, drawn) if len(drawn) else whole
    return SearchArea(why, box, page.images.box[pictures], letter_shapes(page).boxes)


def _area(page: Page, why: str, chosen: Mask, outlines: Floats) -> SearchArea:
    images, pictures = page.images, page.images.box[chosen]
    box = _with_paper(page, np.concatenate([pictures, outlines]))
    if len(outlines):
        return SearchArea(why, box, pictures, outlines)
    detail = np.sqrt((images.width * images.height)[chosen] / areas(pictures)).max()
    return SearchArea(why, box, pictures, outlines, float(detail), rows=np.flatnonzero(chosen))


def _with_paper(page: Page, boxes: Floats) -> Box:
    return around(page, boxes, PAPER_AROUND * min(page.width, page.height))


def _has_picture_glyphs(page: Page) -> bool:
    if not any(font.type == "Type3" for font in page.fonts):
        return False
    sizes = page.runs.size[page.type3_runs]
    return bool(sizes.max(initial=0) >= PICTURE_GLYPH * min(page.width, page.height))


def _worth_searching(room: Floats) -> Mask:
    if not room.any():
        return room > 0
    smallest_first = np.sort(room)
    least = smallest_first[np.argmax(smallest_first.cumsum() > NEGLIGIBLE_ROOM * room.sum())]
    worth: Mask = room >= least
    return worth


def _pasted_passages(page: Page) -> Mask:
    """The pictures in the shape of a line or a paragraph, unless they are bare ornaments."""
    width, height = sides(page.images.box).T
    strips: Mask = (width > STRIP_WIDTH * page.width) & (width > STRIP_ASPECT * height)
    if strips.any():
        strips &= np.minimum(height, page.images.height) > STRIP_HEIGHT
        strips &= ~in_margin(page, page.images.box)
    if np.count_nonzero(strips) <= MAX_BACKGROUNDS:
        for row in np.flatnonzero(strips).tolist():
            letters = letters_in_picture(page, row)
            strips[row] = letters is None or letters >= MIN_LETTERS
    return strips


def _room(page: Page, area: Floats) -> Floats:
    """The letters that fit in so much of each picture.

    One with no alpha counts too: it may be a soft mask, through which paint shows as text.
    """
    letter_area = min(LETTER_AREA, page.width * page.height / LETTERS_ON_A_PAGE)
    if (count := said_letters(page)) > DENSE_PAGE:
        letter_area *= DENSE_PAGE / count
    # Some files draw each letter as a picture of its own, cropped to its ink.
    by_area = np.maximum(area / letter_area, area > SPECK_AREA)
    return np.asarray(np.minimum(by_area, page.images.width * page.images.height / LETTER_PIXELS))


def _room_beside_text(page: Page, room: Floats, needed: float) -> tuple[Floats, float]:
    """Each picture's room, less logos and backgrounds, and how much of it all the text leaves."""
    boxes, room = page.images.box, room.copy()
    if not len(boxes):
        return room, 0
    width = boxes[:, 2] - boxes[:, 0]
    # An ornament at the side may reach a third of its width into the page.
    at_edge = in_margin(page, boxes + np.outer(width, [1 / 3, 0, -1 / 3, 0]).astype(np.float32))
    room[at_edge & (width < LOGO_WIDTH * page.width)] = 0
    area = areas(boxes) * ~at_edge
    largest = np.argsort(-area, kind="stable")[: min(MAX_BACKGROUNDS, np.count_nonzero(area))]
    inked = words(page).inked
    glyphs = page.placements.boxes[inked]
    taken, over = areas(glyphs), holds_centres(boxes[largest], glyphs)
    taken[taken > MAX_GLYPH_AREA] = 0
    area[largest] -= GLYPH_ROOM * (over @ taken)
    free = _room(page, area)
    if free.sum() >= needed:
        over &= page.runs.painted[page.placements.run[inked]]
        under_text = over.sum(axis=1) >= UNDER_TEXT * len(glyphs)
        for row in largest[under_text & (free[largest] >= MIN_LETTERS)].tolist():
            letters = letters_in_picture(page, row)
            if letters is not None and letters < max(needed / 2, MIN_LETTERS):
                room[row] = free[row] = 0
    return room, float(free.sum())
