"""Finds the ticks of a form or a table, where the tick is in no text."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from textlayer.evidence.boxes import around, centres, holds_centres
from textlayer.evidence.layout.tick_shapes import (
    CONTRAST,
    MARGIN,
    Outline,
    Pixels,
    has_dot,
    is_a_bare_tick,
    is_a_tick,
    mark_in,
    outline_of,
)
from textlayer.evidence.printable import unprintable_alphabet
from textlayer.evidence.regions import render_groups
from textlayer.evidence.shapes.glyph_matches import draw_each, mirrored_fonts
from textlayer.evidence.text import line_numbers, words
from textlayer.model.glyphs import Floats, Font, Glyph, Ints, Mask, Paint
from textlayer.model.page import Page, once_per_document, once_per_page

SIDES = (6, 24)  # points
SQUARE = 0.15  # how far a box's sides may differ, and the sizes of two boxes of one form
MAX_PATHS = 8  # in a box, with its own fill, edge and bevels; more make a hatching or an icon
PIXELS_PER_POINT = 3
TICK_POINTS, OBLONG_TICK = 20, 0.45  # a tick with no box: its corners, and how far its sides differ
MAX_ANSWERS = 500  # more marks on a page are a plot or a map
# The rest are in sides of the box.
MARK_SIZES = (0.25, 1.5)  # a tick may stick out of its box
LABEL_DISTANCE = 2.5
LABEL_SIZES = (0.4, 2)
CLEAR_SPACE = 0.45  # around a box; a column of boxes may touch
MARK_INSET = 0.08
GLYPH_EDGE, GLYPH_EDGE_INK = 0.1, 0.75  # each side of a glyph that is a box is this full

_BATCH = 128  # frames at a time, which bounds the work on a map
_EMPTY_BOXES = frozenset("☐□❏❐❑❒◻")


class TickBox(NamedTuple):
    box: Floats
    label: int
    """The nearest letter or digit on its line."""
    gap: float
    """Points from the box to the label. Negative where the label comes first."""
    ticked: bool = False

    @property
    def side(self) -> float:
        return float(self.box[3] - self.box[1])


def tick_boxes(page: Page) -> list[TickBox]:
    """A page's boxes, ticked and empty. None of them unless some tick copies as nothing."""
    if not len(page.placements):
        return []
    ticked = [each.boxes[0] for each in page.annotations if each.ticked]
    fields = _labelled(page, np.array(ticked, np.float32), ticked=True) if ticked else []
    found = [*fields, *_drawn_boxes(page, fields), *_glyph_boxes(page)]
    if any(each.ticked for each in found):
        return found
    return _pictured_boxes(page) or _bare_ticks(page)


def _level_with(frames: Floats, others: Floats, reach: float = 0) -> Iterator[Ints]:
    """For each frame, the other boxes whose middle is level with it, give or take some sides."""
    middles = (others[:, 1] + others[:, 3]) / 2
    ranked = middles.argsort(kind="stable")  # text is nearly in order already
    slack = reach * (frames[:, 3] - frames[:, 1])
    first, last = middles[ranked].searchsorted([frames[:, 1] - slack, frames[:, 3] + slack])
    return (ranked[start:stop] for start, stop in zip(first, last, strict=True))


def _count_inside(frames: Floats, others: Floats) -> Ints:
    """How many of the other boxes have their middle in each frame."""
    if len(frames) * len(others) <= _BATCH**2:
        at_once: Ints = holds_centres(frames, others).sum(axis=1)
        return at_once
    others = others[centres(others)[:, 1].argsort()]
    levels, counts = centres(others)[:, 1], np.zeros(len(frames), np.intp)
    for batch in np.array_split(frames[:, 1].argsort(), len(frames) // _BATCH + 1):
        if len(batch):
            start, stop = levels.searchsorted([frames[batch, 1].min(), frames[batch, 3].max()])
            counts[batch] = holds_centres(frames[batch], others[start:stop]).sum(axis=1)
    return counts


@once_per_page
def _letters(page: Page) -> Ints:
    return np.flatnonzero(
        page.where_any(lambda glyph: glyph.text[:1].isalnum()) & words(page).inked
    )


def _labelled(page: Page, frames: Floats, ticked: bool = False) -> list[TickBox]:
    """Those of some boxes that have text on their line."""
    if not len(frames):
        return []
    rows = _letters(page)
    letters = page.placements.boxes[rows]
    middles = (letters[:, 0] + letters[:, 2]) / 2
    found = []
    for box, at in zip(frames, _level_with(frames, letters, MARK_SIZES[0]), strict=True):
        at = at[np.abs(middles[at] - (box[0] + box[2]) / 2) > (box[2] - box[0]) / 2]
        if len(at):
            after, before = letters[at, 0] - box[2], box[0] - letters[at, 2]
            gaps = np.where(after > before, np.abs(after), -np.abs(before))
            # Between two labels, a box belongs to the one that follows it.
            nearest = np.where(gaps < 0, box[2] - box[0] - gaps, gaps).argmin()
            found.append(TickBox(box, int(rows[at[nearest]]), float(gaps[nearest]), ticked))
    return found


@once_per_page
def _lost(page: Page) -> Mask:
    unprintable = unprintable_alphabet(page)
    return page.where(lambda glyph: glyph.text in unprintable)


def _drawn_boxes(page: Page, fields: list[TickBox]) -> list[TickBox]:
    """Small squares and circles. The page is rendered only if one holds a path or a lost glyph."""
    if not page.path_count:
        return []
    paths = page.path_boxes
    if not (is_frame := _are_small(paths, SQUARE)).any():
        return []
    width, height = paths[:, 2] - paths[:, 0], paths[:, 3] - paths[:, 1]
    is_mark = np.minimum(width, height) >= MARK_SIZES[0] * SIDES[0]
    is_mark &= np.maximum(width, height) <= MARK_SIZES[1] * SIDES[1]
    glyphs, frames = page.placements.boxes, paths[is_frame]
    # Most of a plot's markers are level with no text.
    levels = np.sort(page.placements.y)
    first, last = levels.searchsorted([frames[:, 1], 1.5 * frames[:, 3] - 0.5 * frames[:, 1]])
    if not len(frames := _outermost(frames[last > first])):
        return []
    marks = np.concatenate((paths[is_mark], glyphs[_lost(page)]))
    counts = _count_inside(frames, marks)
    # Outlined letters and a plot's markers crowd each other.
    space = CLEAR_SPACE * (frames[:, 2:3] - frames[:, :1]) * np.array([-1, -1, 1, 1], np.float32)
    alone = (counts <= MAX_PATHS) & (_count_inside(frames + space, marks) == counts)
    frames, counts = frames[alone], counts[alone]
    # One fill and one edge of about its size are the box itself.
    is_stroke = np.arange(len(paths)) >= len(page.drawings)
    own = sum(
        _count_inside(frames, paths[is_frame & kind]).clip(max=1)
        for kind in (is_stroke, ~is_stroke)
    )
    may_be_marked = (counts > own) | _holds_smaller_frame(frames, paths[is_frame])
    if not (fields or may_be_marked.any()):
        return []
    text = words(page).inked & ~_lost(page)
    text &= (page.runs.paint != Paint.INVISIBLE)[page.placements.run]
    free = _count_inside(frames, np.vstack((glyphs[text], *(each.box for each in fields)))) == 0
    suspects = _labelled(page, frames[free & may_be_marked])
    boxes = _labelled(page, frames[free]) if fields or suspects else []
    is_asked = any(_is_answer(page, each, boxes) for each in suspects)
    if fields or (
        is_asked and any(_is_marked(setting) for _, setting in _settings(page, suspects))
    ):
        return _ticked_and_empty(page, boxes) if boxes else []
    return []


def _is_marked(setting: Pixels) -> bool:
    inside = setting[MARGIN:-MARGIN, MARGIN:-MARGIN]
    return bool(outline_of(setting) and (mark_in(inside).any() or has_dot(setting)))


def _are_small(boxes: Floats, oblong: float) -> Mask:
    width, height = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
    return (width >= SIDES[0]) & (width <= SIDES[1]) & (np.abs(width - height) < oblong * width)


def _lined_up(page: Page, boxes: Floats) -> list[TickBox]:
    """Those that have a label, and another of their size in their row or column."""
    if not 1 < len(boxes) <= MAX_ANSWERS:
        return []
    side = boxes[:, 3] - boxes[:, 1]
    offset = np.abs(boxes[:, None, :2] - boxes[:, :2])
    alike = np.maximum(offset.min(axis=2), np.abs(side[:, None] - side)) < SQUARE * side
    boxes = boxes[(alike & (offset.max(axis=2) > side)).any(axis=1)]
    return _labelled(page, boxes) if len(boxes) else []


def _pictured_boxes(page: Page) -> list[TickBox]:
    """Ticked ones alone may be the bullets of a list, or icons in a manual."""
    if len(page.images) < 2:
        return []
    boxes = _lined_up(page, page.images.box[_are_small(page.images.box, SQUARE)])
    found = _ticked_and_empty(page, boxes) if boxes else []
    return found if len({each.ticked for each in found}) > 1 else []


def _bare_ticks(page: Page) -> list[TickBox]:
    """Ticks in the cells of a table. One that has text right after it is a bullet."""
    marks = [
        paths.box[(paths.complexity <= TICK_POINTS) & ~paths.is_box]
        for paths in (page.drawings, page.strokes)
        if len(paths)
    ]
    boxes = np.concatenate((page.images.box, *marks))
    if len(boxes) > MAX_ANSWERS:
        return []
    boxes = boxes[_are_small(boxes, OBLONG_TICK)] if len(boxes) > 1 else boxes
    if unprintable_alphabet(page):
        boxes = np.concatenate((boxes, page.placements.boxes[_lost(page) & _alone(page)]))
    cells = [each for each in _lined_up(page, boxes) if _is_in_a_cell(page, each)]
    if len(cells) < 2:
        return []
    ticks = [each for each, setting in _settings(page, cells) if is_a_bare_tick(setting)]
    return [each._replace(ticked=True) for each in ticks] if len(ticks) > 1 else []


def _alone(page: Page) -> Mask:
    """The placements that are all that their line says."""
    line = line_numbers(page)
    alone: Mask = np.bincount(line, words(page).inked)[line] == 1
    return alone


def _is_in_a_cell(page: Page, mark: TickBox) -> bool:
    return _fits_label(page, mark) and not -1 <= mark.gap / mark.side <= LABEL_DISTANCE


def _fits_label(page: Page, box: TickBox) -> bool:
    size = page.runs.size[page.placements.run[box.label]]
    return bool(LABEL_SIZES[0] <= size / (box.box[2] - box.box[0]) <= LABEL_SIZES[1])


def _settings(page: Page, boxes: list[TickBox]) -> Iterator[tuple[TickBox, Pixels]]:
    """A picture of each box with its margin."""
    frames, settings = np.array([each.box for each in boxes]), {}
    for group in render_groups(page, frames, PIXELS_PER_POINT):
        region = around(page, frames[group], margin=2)
        raster = page.source.render("tick boxes", PIXELS_PER_POINT, region)
        corners = ((frames[group] - np.tile((raster.left, raster.top), 2)) * raster.scale).round()
        for row, (left, top, right, bottom) in zip(group, corners.astype(int), strict=True):
            pixels = raster.pixels[top - MARGIN : bottom + MARGIN, left - MARGIN : right + MARGIN]
            settings[row] = pixels
    for row, each in enumerate(boxes):
        if min(settings[row].shape) > 3 * MARGIN:
            yield each, settings[row]


def _is_answer(page: Page, box: TickBox, boxes: list[TickBox]) -> bool:
    """Whether it is of a size with its label, and next to it or in a table of such boxes."""
    if not _fits_label(page, box):
        return False
    in_line = (other for other in boxes if _in_line(box, other))
    return abs(box.gap) <= LABEL_DISTANCE * box.side or len(list(islice(in_line, 2))) > 1


def _holds_smaller_frame(frames: Floats, others: Floats) -> Mask:
    """Whether a dot or a square tick lies within each, clear of its top left corner."""
    inset = MARK_INSET * (frames[:, 2:3] - frames[:, :1])
    top_left = np.hstack((frames[:, :2] + inset, centres(frames)))
    return _count_inside(top_left, others[:, [0, 1, 0, 1]]) > 0


def _outermost(frames: Floats) -> Floats:
    """One of each stack of frames: a box's fill, its edge and a square mark are all frames."""
    frames = frames[np.argsort(frames[:, 0] - frames[:, 2], kind="stable")]
    kept: dict[tuple[int, int], int] = {}
    for index, (x, y) in enumerate((centres(frames) // (SIDES[0] / 3)).astype(int).tolist()):
        if not any((x + dx, y + dy) in kept for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            kept[x, y] = index
    return frames[list(kept.values())]


def _ticked_and_empty(page: Page, boxes: list[TickBox]) -> list[TickBox]:
    """An icon has a mark too. So the mark must be a tick, or a like box in line must be empty."""
    marked: list[tuple[TickBox, Outline, bool]] = []
    empty = []
    for each, setting in _settings(page, boxes):
        if not (outline := outline_of(setting)):
            continue
        mark = mark_in(setting[MARGIN:-MARGIN, MARGIN:-MARGIN])
        if outline is Outline.SQUARE and mark.any():
            marked.append((each, outline, is_a_tick(mark)))
        elif outline is Outline.ROUND and (has_dot(setting) or (mark.any() and is_a_tick(mark))):
            marked.append((each, outline, False))
        elif not mark.any():
            empty.append((each, outline))
    return [each for each, _ in empty] + [
        each._replace(ticked=True)
        for each, outline, is_tick in marked
        if is_tick or any(kind is outline and _in_line(each, other) for other, kind in empty)
    ]


def _in_line(one: TickBox, other: TickBox) -> bool:
    """Whether two boxes are of one size, and in one row or column."""
    offset = np.abs(one.box[:2] - other.box[:2]).min()
    return bool(max(offset, abs(one.side - other.side)) < SQUARE * one.side)


def _glyph_boxes(page: Page) -> list[TickBox]:
    """A symbol font's boxes with no text. Ticked ones alone may be the bullets of a list."""
    if not unprintable_alphabet(page):
        return []
    states = {g: _is_ticked(page, g) for g in page.glyphs if g.text in unprintable_alphabet(page)}
    if True not in states.values():
        return []
    states |= {glyph: False for glyph in page.glyphs if glyph.text in _EMPTY_BOXES}
    if False not in states.values():
        return []
    boxes = page.placements.boxes
    ticked = _labelled(page, boxes[page.where(states.get)], ticked=True)
    return ticked + _labelled(page, boxes[page.where(lambda glyph: states.get(glyph) is False)])


@once_per_document
def _known_states(mirrored: frozenset[Font]) -> dict[Glyph, bool | None]:
    return {}


def _is_ticked(page: Page, glyph: Glyph) -> bool | None:
    """None for a glyph that is no box."""
    memo = _known_states(page, mirrored_fonts(page))
    if glyph not in memo:
        memo[glyph] = None
        ((_, bitmap),) = draw_each(page, [glyph])
        if bitmap and bitmap.ink and abs(bitmap.width / bitmap.height - 1) < 2 * SQUARE:
            pixels = np.frombuffer(bitmap.ink, np.uint8).reshape(bitmap.height, bitmap.width)
            ink, edge = pixels > CONTRAST, 1 + round(GLYPH_EDGE * bitmap.height)
            sides = (
                ink[:, :edge].any(axis=1),
                ink[:, -2 * edge :].any(axis=1),
                ink[:edge].any(axis=0),
                ink[-edge:].any(axis=0),
            )
            if all(side.mean() >= GLYPH_EDGE_INK for side in sides) and ink.mean() < GLYPH_EDGE_INK:
                memo[glyph] = bool(mark_in(pixels).any())
    return memo[glyph]
