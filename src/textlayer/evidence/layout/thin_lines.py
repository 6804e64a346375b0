"""Finds the thin lines that belong to the text: those that strike it out, and underscores."""

from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import bidirectional

import numpy as np

from textlayer.evidence.boxes import centred_in, holds_centres, shorter_sides, sides
from textlayer.evidence.characters import initials, mask_of, unless_empty, uses
from textlayer.evidence.text import words
from textlayer.model.glyphs import Floats, Ints, Mask, Paint
from textlayer.model.page import WHITE, Page, once_per_page

MAX_THICKNESS = 6  # points, for the gate; a heavier line is a marker's
MIN_LENGTH = 2.5  # times the thickness
MIN_ALPHA = 0.3
DASHES, SAME_LEVEL = 3, 0.1  # this many more lines at a level, in points, make a dashed one
SEAM = 0.3  # points; pieces that are no further apart make one line, as in LaTeX's strikes
MAX_SLOPE = 0.02  # of the text; the box of a slanted line does not say where it runs
# The rest are in ems. Heights are taken from the middle of a glyph's box, 0.3 em over its baseline.
STRIKE_REACH = 0.15
STRIKE_THICKNESS = 0.2
STRIKE_OVERHANG = 0.7  # a space at either end; a table's rule or a connector runs on further
SHORT_STRIKE = 2.5  # a shorter line must cover its letters whole
STRIKE_COVER = 0.6  # of the line's length; the rest is the gaps between words
UNDERSCORE_DEPTHS = (0.22, 0.55)
UNDERSCORE_LENGTHS = (0.2, 0.7)
UNDERSCORE_THICKNESS = 0.11
UNDERSCORE_KERN = 0.2  # between it and a letter of its word
OVERLAP = 0.08  # less is rounding

_BATCH = 500  # lines at a time, which bounds the memory for a map
_TURNED = [1, 0, 3, 2]


class _Pairs(NamedTuple):
    """Columns with a row for each line and each glyph that is level with it."""

    line: Ints
    row: Ints
    lines: Floats
    """The line's box, turned so that it runs from left to right."""
    glyphs: Floats
    """The glyph's box, turned likewise."""
    em: Floats


class _Lines(NamedTuple):
    box: Floats
    color: Ints
    order: Ints


@once_per_page
def _thin_lines(page: Page) -> _Lines | None:
    fills, strokes = page.fills, page.strokes
    if not (len(page.placements) and page.path_count):
        return None
    box = page.path_boxes
    width, height = box[:, 2] - box[:, 0], box[:, 3] - box[:, 1]
    thickness, length = np.minimum(width, height), np.maximum(width, height)
    thin = (thickness <= MAX_THICKNESS) & (length > MIN_LENGTH * thickness)
    # A path that is clipped away lies flat on the clip's edge. Only a hairline is as flat.
    thin &= (thickness > 0) | np.append(np.zeros(len(fills), bool), strokes.pen == 0)
    thin &= np.concatenate((fills.alpha, strokes.alpha)) >= MIN_ALPHA
    if not thin.any():
        return None
    color, order = np.append(fills.color, strokes.color), np.append(fills.order, strokes.order)
    return _Lines(box[thin], color[thin], order[thin])


@once_per_page
def _level_runs(page: Page) -> tuple[Mask, Mask]:
    """The visible runs that are set along the page's rows, and along its columns."""
    runs = page.runs
    a, b = np.abs(runs.matrix[:, 0]), np.abs(runs.matrix[:, 1])
    level = (runs.paint != Paint.INVISIBLE) & (np.minimum(a, b) <= MAX_SLOPE * np.maximum(a, b))
    turned = (b > a) != runs.vertical
    # A Chinese or Japanese column may be set letter by letter.
    return level & ~turned, level if uses(page, "ぁ", "\u9fff") else level & turned


@once_per_page
def _stretches(page: Page, turned: bool) -> tuple[Ints, Floats, Floats]:
    """The length, middle and em of each stretch of neighbours that share a level and a size."""
    boxes, top = page.placements.boxes, 0 if turned else 1
    middle = (boxes[:, top] + boxes[:, top + 2]) / 2
    em = page.sizes
    begins = np.ones(len(em) + 1, bool)
    begins[1:-1] = (middle[1:] != middle[:-1]) | (em[1:] != em[:-1])
    edges = begins.nonzero()[0]
    starts = edges[:-1]
    return edges[1:] - starts, middle.take(starts), em.take(starts)


def _level_with(
    page: Page, boxes: Floats, low: float, high: float, turned: bool = False
) -> Iterator[_Pairs]:
    """Pairs lines with the glyphs whose middle they pass, from `low` to `high` ems below it."""
    placements, wanted = page.placements, _level_runs(page)[turned]
    if not wanted.any():
        return
    boxes = boxes[:, _TURNED] if turned else boxes
    at = np.flatnonzero(boxes[:, 2] - boxes[:, 0] > boxes[:, 3] - boxes[:, 1])
    levels = (boxes[at, 1] + boxes[at, 3]) / 2
    ranked = levels.argsort()
    at, levels = at[ranked], levels[ranked]

    lengths, middle, em = _stretches(page, turned)
    first, last = levels.searchsorted(middle + low * em), levels.searchsorted(middle + high * em)
    if not (last > first).any():
        return
    glyphs = placements.boxes[:, _TURNED] if turned else placements.boxes
    first, last = first.repeat(lengths), last.repeat(lengths)
    rows = np.flatnonzero((last > first) & wanted[placements.run] & ~placements.clipped)
    for batch in range(0, len(at), _BATCH):
        start, stop = (side[rows].clip(batch, batch + _BATCH) for side in (first, last))
        counts = stop - start
        row = rows.repeat(counts)
        line = at[np.arange(len(row)) + (stop - counts.cumsum()).repeat(counts)]
        yield _Pairs(line, row, boxes[line], glyphs[row], page.sizes[row])


def struck_out(page: Page) -> Mask | None:
    """The glyphs under a StrikeOut annotation, or under a line that begins and ends with them."""
    rows = [np.empty(0, np.intp)]
    marked = [box for each in page.annotations if each.subtype == "StrikeOut" for box in each.boxes]
    if marked and len(page.placements):
        rows.append(np.flatnonzero(centred_in(marked, page.placements.boxes)))
    if lines := _thin_lines(page):
        for turned in (False, True):
            for pairs in _level_with(page, lines.box, -STRIKE_REACH, STRIKE_REACH, turned):
                rows += _struck_by(page, lines, pairs)
    found = np.concatenate(rows)
    return unless_empty(mask_of(page, found) & words(page).inked) if len(found) else None


def _struck_by(page: Page, lines: _Lines, pairs: _Pairs) -> Iterator[Ints]:
    left, top, right, bottom = pairs.lines.T
    centre = (pairs.glyphs[:, 0] + pairs.glyphs[:, 2]) / 2
    crossed = (left < centre) & (centre < right) & (bottom - top <= STRIKE_THICKNESS * pairs.em)
    crossings = np.flatnonzero(crossed)
    if not len(crossings):
        return
    _, first, piece = np.unique(pairs.line, return_index=True, return_inverse=True)
    joined, of_piece = _joined(pairs.lines[first])
    line = of_piece[piece]
    idle_levels = np.delete(joined[:, 1], line[crossings])
    crossings = crossings[line[crossings].argsort(kind="stable")]
    for own in np.split(crossings, np.flatnonzero(np.diff(line[crossings])) + 1):
        start, level, stop, _ = joined[line[own[0]]]
        if np.count_nonzero(np.abs(idle_levels - level) < SAME_LEVEL) < DASHES:
            own = own[np.unique(pairs.row[own], return_index=True)[1]]  # pieces may overlap
            starts, stops = pairs.glyphs[own, 0], pairs.glyphs[own, 2]
            em = pairs.em[own].max()
            overhangs = (starts.min() - start) / em, (stop - stops.max()) / em
            if (
                max(overhangs) <= STRIKE_OVERHANG
                and (min(overhangs) > -2 * OVERLAP or stop - start > SHORT_STRIKE * em)
                and STRIKE_COVER <= (stops - starts).sum() / (stop - start) <= 1 / STRIKE_COVER
                and _is_seen(page, lines, pairs.line[own[0]], pairs.row[own[0]])
            ):
                yield pairs.row[own]


def _joined(pieces: Floats) -> tuple[Floats, Ints]:
    """The lines that touching pieces make, and each piece's line."""
    level = (pieces[:, 1] / SAME_LEVEL).round()
    order = np.lexsort((pieces[:, 0], level))
    ranked = pieces[order]
    begins = np.append(True, (np.diff(level[order]) != 0) | (ranked[1:, 0] > ranked[:-1, 2] + SEAM))
    joined = ranked[begins]
    joined[:, 2] = np.maximum.reduceat(ranked[:, 2], np.flatnonzero(begins))
    return joined, (begins.cumsum() - 1)[order.argsort()]


def _is_seen(page: Page, lines: _Lines, line: int, row: int) -> bool:
    """A label on a connector has a fill behind it, which hides the line there."""
    run = page.placements.run[row]
    if lines.color[line] == WHITE != page.runs.color[run]:
        return False
    fills, boxes = page.fills, page.placements.boxes
    # The glyph may be the shadow of a label that is drawn later.
    stacked = page.placements.run[holds_centres(boxes, boxes[row : row + 1])[:, 0]]
    topmost = page.runs.order[stacked].max(initial=page.runs.order[run])
    start, stop = fills.order.searchsorted([lines.order[line] + 1, topmost])
    over = fills.box[start:stop][fills.alpha[start:stop] == 1]
    over = over[shorter_sides(over) > MAX_THICKNESS]
    return not holds_centres(over, boxes[row : row + 1]).any()


def drawn_underscores(page: Page) -> list[tuple[int | None, int | None]]:
    """For each short line on the baseline, the placements just before and after it."""
    if (lines := _thin_lines(page)) is None:
        return []
    longest = UNDERSCORE_LENGTHS[1] * page.runs.size.max()
    width, height = sides(lines.box).T
    short = lines.box[(width <= longest) & (width > height)]
    if not (len(short) and any(_level_with(page, short, *UNDERSCORE_DEPTHS))):
        return []
    under_glyphs, underlined = set(), set()
    before: dict[int, int] = {}
    after: dict[int, int] = {}
    for pairs in _level_with(page, lines.box, *UNDERSCORE_DEPTHS):
        left, top, right, bottom = (pairs.lines.T / pairs.em).astype(np.float32)
        start, _, stop, _ = pairs.glyphs.T / pairs.em
        overlaps = np.minimum(right, stop) - np.maximum(left, start) > OVERLAP
        under_glyphs.update(pairs.line[overlaps].tolist())
        underlined.update(pairs.row[overlaps].tolist())
        fits = (UNDERSCORE_LENGTHS[0] <= right - left) & (right - left <= UNDERSCORE_LENGTHS[1])
        fits &= (bottom - top <= UNDERSCORE_THICKNESS) & words(page).inked[pairs.row]
        for found, gap in ((after, start - right), (before, left - stop)):
            touches = fits & (gap > -OVERLAP) & (gap < UNDERSCORE_KERN)
            found.update(
                zip(pairs.line[touches].tolist(), pairs.row[touches].tolist(), strict=True)
            )
    neighbours = [
        (before.get(line), after.get(line))
        for line in sorted((before.keys() | after.keys()) - under_glyphs)
    ]
    characters, glyph = initials(page), page.placements.glyph
    return [
        pair
        for pair in neighbours
        if underlined.isdisjoint(pair)
        and any(row is not None and _takes_underscores(characters[glyph[row]]) for row in pair)
    ]


def _takes_underscores(character: str) -> bool:
    """A line beside an Arabic letter stretches its word."""
    return character.isalnum() and bidirectional(character) != "AL"
