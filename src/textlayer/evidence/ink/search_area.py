"""Decide from cheap facts which parts of a page could hold text that it does not say."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from textlayer.evidence.boxes import areas, around, holds_centres
from textlayer.evidence.ink.chains import find_chains
from textlayer.evidence.ink.margins import ABOVE_HEADINGS, in_margin
from textlayer.evidence.text import glyph_count, words
from textlayer.model.findings import Box
from textlayer.model.glyphs import Floats, Ints
from textlayer.model.page import Page, once_per_page

# The room that a letter of dense print takes: in square points, or on a small page as a share of
# the page, and in a picture's own pixels.
LETTER_AREA, LETTERS_ON_A_PAGE, LETTER_PIXELS = 60, 8000, 30
# Beside more live letters than this, pictured print may be as much finer as theirs.
DENSE_PAGE = 5000
# Room for fewer letters than this holds a logo at most.
MIN_LETTERS = 20
# Pictures that hold this share of the room, between them, are not worth a larger render.
NEGLIGIBLE_ROOM = 0.05
# A glyph over a picture takes this many times its box, with its share of spaces and margins.
GLYPH_ROOM = 2.5
# Square points. A larger glyph is a watermark, which leaves room for text under it.
MAX_GLYPH_AREA = 1200
# More pictures than this are tiles, and are not each held against the glyphs.
MAX_BACKDROPS = 16

# A path's points: a letter has more than a rectangle, and about this many on average.
MIN_LETTER_POINTS, LETTER_POINTS = 10, 25
# An outlined heading has this many letters in a row, and they differ, as markers do not.
MIN_HEADING_LETTERS, MIN_DISTINCT_SHAPES = 12, 6
# A heading's ink is at least this tall, in ems of the page's usual text.
HEADING_HEIGHT = 0.65
# Plotter lettering takes about this many strokes to a letter.
STROKES_PER_LETTER = 3
# Path boxes are chained on a page scaled to this many units, where letters have a usual size.
CHAINING_SIZE = 1500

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
    """Boxes of the filled paths that could be letters."""
    detail: float
    """The pixels per point beyond which a render shows nothing more."""


@once_per_page
def said_letters(page: Page) -> int:
    """The live text that missing text is weighed against."""
    leaders = [nth for nth, glyph in enumerate(page.glyphs) if glyph.text in LEADERS]
    return max(0, glyph_count(page) - int(page.counts[leaders].sum()))


def heading_height(page: Page) -> float:
    """The least height of a heading's ink, in points."""
    sizes = np.sort(page.runs.size[page.placements.run])
    return HEADING_HEIGHT * float(sizes[len(sizes) // 2]) if len(sizes) else 0


def find_search_area(page: Page, share: float) -> SearchArea | None:
    """Where `share` of the page's text, or an outlined heading, could be missing."""
    drawings = page.drawings
    has_paths = len(drawings) or len(page.strokes)
    if not (page.images or has_paths):
        return None
    said = said_letters(page)
    needed = max(MIN_LETTERS, said * share / max(1 - share, 0.01))
    pictures, room, detail = _pictures(page)
    outlines, points = _outlines(page)
    letters = _letters(points).sum()
    box: Box = (0, 0, page.width, page.height)
    if not said:
        why = "the page says nothing, but shows something"
        if len(pictures) and not has_paths:
            return SearchArea(why, _union(pictures, page), pictures, outlines, detail)
    elif len(page.strokes) / STROKES_PER_LETTER >= needed:
        why = "the page has many paths for its text"
    elif room + letters >= needed and _free_room(page) + _in_body(page, outlines, points) >= needed:
        why = f"{'pictures' if room > letters else 'paths'} have room for much of the page's text"
        box = _union(np.concatenate([pictures, outlines]), page)
        if not len(outlines):
            return SearchArea(why, box, pictures, outlines, detail)
    elif letters >= MIN_HEADING_LETTERS and len(outlines := _headings(page, outlines, points)):
        why, box = "paths stand in a row like letters", _union(outlines, page)
    else:
        return None
    return SearchArea(why, box, pictures, outlines, np.inf)


def _pictures(page: Page) -> tuple[Floats, float, float]:
    """The pictures with room for text, the letters they have room for, and their finest detail."""
    if not page.images:
        return NO_BOXES, 0, 0
    # One with no alpha counts too: it may be a soft mask, through which paint shows as text.
    boxes, pixels = page.images.box, page.images.width * page.images.height
    area = areas(boxes)
    room = _room(page, area)
    if not room.any():
        return NO_BOXES, 0, 0
    smallest_first = np.sort(room)
    least = smallest_first[np.argmax(smallest_first.cumsum() > NEGLIGIBLE_ROOM * room.sum())]
    kept = room >= least
    return boxes[kept], float(room.sum()), float(np.sqrt(pixels[kept] / area[kept]).max())


def _room(page: Page, area: Floats) -> Floats:
    letter_area = min(LETTER_AREA, page.width * page.height / LETTERS_ON_A_PAGE)
    if (count := said_letters(page)) > DENSE_PAGE:
        letter_area *= DENSE_PAGE / count
    # Some files draw each letter as a picture of its own, cropped to its ink.
    by_area = np.maximum(area / letter_area, area > 0)
    return np.asarray(np.minimum(by_area, page.images.width * page.images.height / LETTER_PIXELS))


def _free_room(page: Page) -> float:
    """The letters that pictures have room for, outside the margins and between the glyphs."""
    boxes = page.images.box
    # An ornament at the side may reach a third of its width into the page.
    third = (boxes[:, 2:3] - boxes[:, :1]) * np.array([1 / 3, 0, -1 / 3, 0], np.float32)
    area = areas(boxes) * ~in_margin(page, boxes + third)
    if 0 < np.count_nonzero(area) <= MAX_BACKDROPS:
        glyphs = page.placements.boxes[words(page).inked]
        taken = areas(glyphs)
        taken[taken > MAX_GLYPH_AREA] = 0
        area[area > 0] -= GLYPH_ROOM * (holds_centres(boxes[area > 0], glyphs) @ taken)
    return float(_room(page, area).sum())


def _outlines(page: Page) -> tuple[Floats, Ints]:
    """The boxes of the visible fills that could be letters, and their points."""
    drawings = page.drawings
    rows = np.flatnonzero(drawings.complexity >= MIN_LETTER_POINTS)
    if not len(rows):
        return NO_BOXES, rows
    boxes, points = drawings.box[rows], drawings.complexity[rows]
    kept = areas(boxes) > 0
    if len(set(points.tolist())) < MIN_DISTINCT_SHAPES:
        # Bullets, markers or rounded boxes, unless one path holds many letters.
        kept &= points >= MIN_DISTINCT_SHAPES * LETTER_POINTS
    return boxes[kept], points[kept]


def _letters(points: Ints) -> Floats:
    return np.maximum(points / LETTER_POINTS, 1, dtype=np.float32)


def _in_body(page: Page, outlines: Floats, points: Ints) -> float:
    return float(_letters(points[~in_margin(page, outlines)]).sum())


def _headings(page: Page, outlines: Floats, points: Ints) -> Floats:
    """The boxes of the paths that line up as a heading does."""
    scale = np.float32(CHAINING_SIZE / max(page.width, page.height))
    chains = find_chains(outlines.T * scale, np.arange(len(points)), 0)
    if not len(chains.first):
        return NO_BOXES
    points, boxes = points[chains.blobs], outlines[chains.blobs]
    start, top, end, bottom = chains.boxes
    # A path may be a word or a line, but holds no more letters than fit along it.
    letters = chains.total(np.minimum(_letters(points), 2 * (end - start) / (bottom - top)))
    changes = chains.total(points != np.roll(points, 1))
    varied = (changes >= MIN_DISTINCT_SHAPES) | (letters >= 3 * chains.size)
    in_body = chains.total(~in_margin(page, boxes, ABOVE_HEADINGS)) > 0
    tall = np.maximum.reduceat(bottom - top, chains.first) >= heading_height(page) * scale
    return boxes[(varied & in_body & tall & (letters >= MIN_HEADING_LETTERS)).repeat(chains.size)]


def _union(boxes: Floats, page: Page) -> Box:
    return around(page, boxes, PAPER_AROUND * min(page.width, page.height))
