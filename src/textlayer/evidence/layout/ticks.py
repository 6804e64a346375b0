"""Finds the ticks of a form or a table, where the tick is in no text."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from textlayer.evidence.boxes import around, centres, holds_centres
from textlayer.evidence.layout.tick_shapes import MARGIN, Look, Pixels, glyph_look, look_of
from textlayer.evidence.layout.tick_spots import LABEL_DISTANCE, Spots, find_spots
from textlayer.evidence.printable import unprintable_alphabet
from textlayer.evidence.render_groups import render_groups
from textlayer.evidence.shapes.glyph_matches import draw_each, mirrored_fonts
from textlayer.evidence.text import line_numbers, words
from textlayer.model.glyphs import Floats, Font, Glyph, Mask
from textlayer.model.page import Page, once_per_document, once_per_page

PIXELS_PER_POINT = 3
KINDS_IN_LINE = 3  # empty, ticked and crossed; more are a list of icons
# These are in sides of the box.
LABEL_SIZES = 0.25, 2.5
SAME_LINE = 0.75  # between the middles of a box and its label

_EMPTY_BOXES = frozenset("☐□❏❐❑❒◻")


class TickBox(NamedTuple):
    box: Floats
    label: int
    """The nearest letter or digit on its line, or else the start of the word above or below."""
    gap: float
    """Points from the box to the label. Negative where the label comes first on the line."""
    ticked: bool = False

    @property
    def side(self) -> float:
        return float(self.box[3] - self.box[1])


def tick_boxes(page: Page) -> list[TickBox]:
    """A page's boxes, ticked and empty. None of them unless some tick copies as nothing."""
    if not len(page.placements):
        return []
    fields = [each.boxes[0] for each in page.annotations if each.ticked]
    found = [box for each in fields if (box := _labelled(page, np.array(each, np.float32), True))]
    found += _drawn(page, found)
    if not any(each.ticked for each in found):
        found = _glyphs(page)
    return found if any(each.ticked for each in found) else []


@once_per_page
def _lost(page: Page) -> Mask:
    if not (unprintable := unprintable_alphabet(page)):
        return np.zeros(len(page.placements), bool)
    return page.where(lambda glyph: glyph.text in unprintable)


@once_per_page
def _letters(page: Page) -> Mask:
    return page.where_any(lambda glyph: glyph.text[:1].isalnum()) & words(page).inked


def _labelled(page: Page, box: Floats, ticked: bool = False) -> TickBox | None:
    rows, side = np.flatnonzero(_letters(page)), box[3] - box[1]
    letters = page.placements.boxes[rows]
    across, down = (centres(letters) - (box[:2] + box[2:]) / 2).T
    if (on_line := (abs(down) < SAME_LINE * side) & (abs(across) > (box[2] - box[0]) / 2)).any():
        gaps = np.where(across > 0, abs(letters[:, 0] - box[2]), -abs(box[0] - letters[:, 2]))
        # Between two labels, a box belongs to the one that follows it.
        distance = np.where(on_line, abs(gaps) + side * (gaps < 0) + abs(down), np.inf)
    else:
        gaps = np.hypot(across, down)
        near = words(page).starts[rows] & (abs(down) < LABEL_DISTANCE * side)
        distance = np.where(near, gaps, np.inf)
    if not np.isfinite(distance).any():
        return None
    nearest = distance.argmin()
    size = page.sizes[rows[nearest]]
    fits = ticked or LABEL_SIZES[0] <= size / max(side, box[2] - box[0], 1) <= LABEL_SIZES[1]
    return TickBox(box, int(rows[nearest]), float(gaps[nearest]), ticked) if fits else None


def _is_in_a_cell(mark: TickBox | None) -> bool:
    """A tick that has text right after it is a bullet."""
    return bool(mark and not -1 <= mark.gap / max(mark.side, 1) <= LABEL_DISTANCE)


def _drawn(page: Page, fields: list[TickBox]) -> list[TickBox]:
    """Paths and pictures. An icon has a mark too, so a like box in line must be empty, unless the
    mark is a tick that is drawn by itself."""
    if not (spots := find_spots(page, _lost(page))):
        return []
    in_line = spots.in_line()
    asked = _worth_a_look(page, spots, in_line, bool(fields))
    if fields:
        asked &= ~holds_centres(spots.boxes, np.array([each.box for each in fields])).any(axis=1)
    if not asked.any():
        return []
    looks = np.full(len(asked), Look.OTHER)
    looks[asked] = [look_of(setting) for setting in _settings(page, spots.boxes[asked])]

    def beside(look: Look) -> Mask:
        return np.asarray(in_line[:, looks == look].any(axis=1))

    ticked = (looks == Look.MARKED) & beside(Look.EMPTY)
    ticked |= (looks == Look.DOTTED) & beside(Look.RING)
    for row in np.flatnonzero(ticked).tolist():
        ticked[row] = len(set(spots.points[in_line[row]].tolist())) <= KINDS_IN_LINE
    ticked |= (looks == Look.TICKED) & (spots.marked | beside(Look.EMPTY))
    if ticked.any() or fields:
        rows = np.flatnonzero(ticked | np.isin(looks, (Look.EMPTY, Look.RING)))
        found = (_labelled(page, spots.boxes[row], bool(ticked[row])) for row in rows)
        return [each for each in found if each]
    return _in_cells(page, spots.boxes[looks == Look.BARE_TICK])


def _worth_a_look(page: Page, spots: Spots, in_line: Mask, has_fields: bool) -> Mask:
    """Rendering is costly, and a row of empty boxes or of bullets is all alike."""
    icons, ticks = spots.may_be_icon, spots.may_be_tick
    alike = spots.points[:, None] == spots.points
    pairs = np.outer(spots.marked, spots.may_be_empty)
    pairs |= np.outer(icons, icons) & (~alike | spots.is_picture)
    asked = (in_line & (pairs | pairs.T)).any(axis=1) | spots.may_be_empty & has_fields
    for row in np.flatnonzero(spots.marked & ~asked).tolist():
        box = _labelled(page, spots.boxes[row])
        asked[row] = bool(box and (in_line[row].any() or not _is_in_a_cell(box)))
    if (lined_up := ticks & (in_line[:, ticks] & alike[:, ticks]).any(axis=1)).any():
        for row in np.flatnonzero(ticks & ~asked & alike[lined_up].any(axis=0)).tolist():
            asked[row] = _is_in_a_cell(_labelled(page, spots.boxes[row]))
    return np.asarray(asked)


def _in_cells(page: Page, ticks: Floats) -> list[TickBox]:
    """Ticks with no box, if some two share a row or a column."""
    found = [each for box in ticks if (each := _labelled(page, box, True)) and _is_in_a_cell(each)]
    corners = np.array([each.box[:2] for each in found]).reshape(-1, 2)
    in_line = (np.diff(np.sort(corners, axis=0), axis=0) < 1).any()
    return found if in_line else []


def _settings(page: Page, frames: Floats) -> Iterator[Pixels]:
    """A picture of each box with its margin."""
    settings = {}
    for group in render_groups(page, frames, PIXELS_PER_POINT):
        region = around(page, frames[group], margin=2)
        raster = page.source.render("tick boxes", PIXELS_PER_POINT, region)
        corners = ((frames[group] - np.tile(raster.origin, 2)) * raster.scale).round()
        for row, (left, top, right, bottom) in zip(group, corners.astype(int), strict=True):
            pixels = raster.pixels[top - MARGIN : bottom + MARGIN, left - MARGIN : right + MARGIN]
            settings[row] = pixels
    return (settings[row] for row in range(len(frames)))


def _glyphs(page: Page) -> list[TickBox]:
    """A symbol font's boxes and ticks with no text. Ticked boxes alone may be a list's bullets."""
    if not (unprintable := unprintable_alphabet(page)):
        return []
    looks = _known_looks(page, mirrored_fonts(page))
    lost = [glyph for glyph in page.glyphs if glyph.text in unprintable]
    new = [glyph for glyph in lost if glyph not in looks]
    looks.update((glyph, glyph_look(bitmap)) for glyph, bitmap in draw_each(page, new))
    if not {Look.MARKED, Look.BARE_TICK} & {looks[glyph] for glyph in lost}:
        return []

    def boxes(look: Look, among: Mask | bool = True) -> Floats:
        said = _EMPTY_BOXES if look is Look.EMPTY else ()
        chosen = page.where(lambda glyph: looks.get(glyph) is look or glyph.text in said)
        return page.placements.boxes[chosen & among]

    if not (len(ticked := boxes(Look.MARKED)) and len(empty := boxes(Look.EMPTY))):
        # Among other glyphs, or with no width of its own, it is a stroke of some letter.
        line = line_numbers(page)
        alone = np.bincount(line, words(page).inked)[line] == 1
        return _in_cells(page, boxes(Look.BARE_TICK, alone & (page.placements.advance > 0)))
    found = [_labelled(page, box, True) for box in ticked] + [_labelled(page, box) for box in empty]
    return [each for each in found if each]


@once_per_document
def _known_looks(mirrored: frozenset[Font]) -> dict[Glyph, Look]:
    return {}
