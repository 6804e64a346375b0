"""Words of a live sentence that are drawn as outlines, so that the sentence copies without them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from textlayer.evidence.boxes import around, around_each, centred_in, sides
from textlayer.evidence.groups import expand
from textlayer.evidence.ink.blobs import Blobs, find_blobs
from textlayer.evidence.ink.chains import Chains
from textlayer.evidence.ink.features import measure
from textlayer.evidence.ink.inline_marks import Marks
from textlayer.evidence.ink.line_networks import text_odds
from textlayer.evidence.ink.margins import ABOVE_HEADINGS, in_margin
from textlayer.evidence.ink.mask import ink_mask
from textlayer.evidence.ink.outlines import MIN_LETTER_POINTS, all_paths
from textlayer.evidence.ink.spelling import Spelling
from textlayer.evidence.text import words
from textlayer.model.bitmap import PIXELS_PER_EM
from textlayer.model.findings import Box
from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.page import Page, Raster
from textlayer.model.scripts import is_wide

WHY = "paths fill a gap in a line of text"

# Lengths are in ems of the live text.
# A gap in a line has room for a word from this width, and baselines differ from the second.
WORD_GAP, SAME_BASELINE = 0.8, 0.1
# A letter's ink reaches between these heights above its baseline, and at most so far below it.
ASCENTS, DESCENT = (0.3, 1.05), 0.4
# It comes at least this near to the baseline.
HOVER = 0.15
# The widest space between words, in a justified line.
WIDEST_SPACE = 1.0
# Letters have this many points for each em along the line. An arrow has fewer.
POINTS_PER_EM = 12
BAR_POINTS = 4
# An icon's width over its height lies between these. A word is wider, and a digit narrower.
ICON_ASPECTS = (0.9, 1.3)
# Anything narrower is told from a bracket or a sign by ending this near to the baseline.
ON_BASELINE = 0.03
# The next line of a paragraph is no further away.
LINE_PITCH = 2.2
# A formula is looked for this far to each side of the outlines, but not past live text.
FORMULA_REACH = 3
# Where this share of a page's outlines are plainly formulas, the rest are variables and numbers.
FORMULA_SHARE = 0.2
# A sentence has this many live glyphs right beside the outlines.
SENTENCE_GLYPHS = 10
# Marks are text from these log odds.
LEAST_ODDS = 1.5
# Points. No path in a line of body text is taller.
TALLEST = 40


@dataclass(frozen=True)
class OutlinedWords:
    """One or more in a row."""

    box: Box
    ems: float
    before: range
    after: range
    """The placements on either side, along the line. One side may have none."""


@dataclass(frozen=True)
class _Row:
    """Paths that stand together on a live baseline, clear of its text."""

    box: Box
    baseline: float
    size: float
    has_word_shape: bool


@dataclass(frozen=True)
class _Stretches:
    """Columns with a row for each stretch of level live text without a gap, from the top."""

    left: Floats
    right: Floats
    baseline: Floats
    size: Floats
    start: Ints
    stop: Ints


def outlined_words(page: Page) -> list[OutlinedWords]:
    fills = page.fills
    curved = fills.box[fills.complexity >= MIN_LETTER_POINTS]
    if not ((curved[:, 3] - curved[:, 1] < TALLEST).any() and words(page).inked.any()):
        return []
    live = _stretches(page)
    rows = _rows_of_paths(page, live)
    if not _in_sentences(page, live, (row for row in rows if row.has_word_shape)):
        return []
    # The other rows are no words, but may be the formulas by which the rest are known.
    found = _in_sentences(page, live, rows)
    return [found[row] for row in _that_look_like_print(page, list(found), live)]


def _in_sentences(page: Page, live: _Stretches, rows: Iterable[_Row]) -> dict[_Row, OutlinedWords]:
    found = {}
    for row in rows:
        beside = _place_in_sentence(live, row)
        # A narrow mark at the start of a line is a bullet or a list's number.
        if not beside or (not beside[0] and _is_narrow(row.box)):
            continue
        if not in_margin(page, np.array([row.box], np.float32), ABOVE_HEADINGS)[0]:
            found[row] = OutlinedWords(row.box, (row.box[2] - row.box[0]) / row.size, *beside)
    return found


def _stretches(page: Page) -> _Stretches:
    placements, rows = page.placements, np.flatnonzero(words(page).inked)
    left, _, right, _ = placements.boxes[rows].T
    y, size = placements.y[rows], page.sizes[rows]
    gap = np.maximum(left[1:] - right[:-1], left[:-1] - right[1:])
    apart = (gap > WORD_GAP * size[1:]) | (abs(np.diff(y)) > SAME_BASELINE * size[1:])
    first = np.flatnonzero(np.append(True, apart))
    columns = (
        np.minimum.reduceat(left, first),
        np.maximum.reduceat(right, first),
        y[first],
        size[first],
        rows[first],
        np.maximum.reduceat(rows, first) + 1,
    )
    from_top = np.argsort(y[first], kind="stable")
    return _Stretches(*(column[from_top] for column in columns))  # type: ignore[arg-type]


def _rows_of_paths(page: Page, live: _Stretches) -> list[_Row]:
    """Only those within a space of live text."""
    paths = all_paths(page)
    # A letter has some points, unless it is a bar, and is nearly as high as the smallest text's x.
    heights = sides(paths.boxes)[:, 1]
    paths = paths[(paths.points >= BAR_POINTS) & (heights > (ASCENTS[0] - HOVER) * live.size.min())]
    left, top, right, bottom = paths.boxes.T
    first = live.baseline.searchsorted(top)
    count = live.baseline.searchsorted(bottom + (bottom - top) / 2) - first
    path, nth = expand(count * (bottom - top < TALLEST))
    line = first[path] + nth
    baseline, size = live.baseline[line], live.size[line]
    above, below = (baseline - top[path]) / size, (bottom[path] - baseline) / size
    stands = (above > ASCENTS[0]) & (above < ASCENTS[1]) & (below > -HOVER) & (below < DESCENT)
    middle = (left[path] + right[path]) / 2
    under_text = path[(middle > live.left[line]) & (middle < live.right[line])]
    stands &= ~np.isin(path, under_text)
    gap = np.maximum(left[path] - live.right[line], live.left[line] - right[path])
    by_text = np.bincount(path, stands & (gap < WIDEST_SPACE * size), len(paths)) > 0
    path, once = np.unique(path[stands], return_index=True)
    baseline, size = baseline[stands][once], size[stands][once]

    order = np.lexsort((left[path], baseline.round()))
    by_text = by_text[path[order]]
    paths, baseline, size = paths[path[order]], baseline[order], size[order]
    gap = paths.boxes[1:, 0] - paths.boxes[:-1, 2]
    apart = (gap > WORD_GAP * size[1:]) | (np.diff(baseline.round()) != 0)
    starts = np.flatnonzero(np.append(len(paths) > 0, apart))
    if not len(starts):
        return []
    rows = around_each(paths.boxes, starts)
    width, height = sides(rows).T
    ems = width / size[starts]
    on_baseline = abs(rows[:, 1] + height - baseline[starts]) < ON_BASELINE * size[starts]
    wordy = (width > ICON_ASPECTS[1] * height) | (on_baseline & (width < ICON_ASPECTS[0] * height))
    wordy &= np.add.reduceat(paths.points, starts) >= POINTS_PER_EM * ems
    near = np.logical_or.reduceat(by_text, starts)
    columns = (column[near].tolist() for column in (rows, baseline[starts], size[starts], wordy))
    return [_Row(tuple(box), *rest) for box, *rest in zip(*columns, strict=True)]


def _place_in_sentence(live: _Stretches, row: _Row) -> tuple[range, range] | None:
    """The text before and after. At the end of a line, a paragraph must go on above or below."""
    box, size = row.box, row.size
    pitch = abs(live.baseline - row.baseline) / size
    neighbouring = []
    for gap in (box[0] - live.right, live.left - box[2]):
        beside = np.flatnonzero((pitch < SAME_BASELINE) & (abs(gap / size) < WIDEST_SPACE))
        neighbouring.append(
            range(live.start[beside[0]], live.stop[beside[0]]) if len(beside) else range(0)
        )
    before, after = neighbouring
    if len(before) + len(after) < SENTENCE_GLYPHS:
        return None
    neighbours = (pitch > SAME_BASELINE) & (pitch < LINE_PITCH) & (abs(live.size - size) < 1)
    in_paragraph = (neighbours & (live.left < box[2]) & (live.right > box[0])).any()
    return (before, after) if (before and after) or in_paragraph else None


def _that_look_like_print(page: Page, rows: list[_Row], live: _Stretches) -> list[_Row]:
    """Not formulas, icons, a row of stars or a swatch, and not paths that something hides."""
    size = float(np.median([row.size for row in rows]))
    area = around(page, np.array([row.box for row in rows], np.float32), FORMULA_REACH * size)
    raster = page.source.render(WHY, PIXELS_PER_EM / size, area, text=False)
    blobs = find_blobs(ink_mask(raster.pixels))
    if not len(blobs):
        return []
    in_pixels = blobs.boxes(0)
    boxes = in_pixels.T / raster.scale + np.tile(raster.origin, 2)
    tall = sides(boxes)[:, 1] >= ASCENTS[0] * size
    # Chinese and Japanese characters are as square as icons.
    has_letters = 2 * page.where_any(lambda glyph: is_wide(glyph.text)).mean() < 1

    def marks(row: _Row, chosen: Mask) -> Marks:
        in_ems = (boxes[chosen] - np.tile((0, row.baseline), 2)) / row.size
        return Marks.of(in_ems, blobs.area[chosen] / (row.size * raster.scale) ** 2)

    kept, formulas, paper = [], 0, float(np.median(raster.pixels))
    for row in rows:
        own, near = (centred_in([box], boxes) for box in (row.box, _gap_around(row, live)))
        letters = np.flatnonzero(own & tall)
        if not len(letters):
            continue
        in_gap = marks(row, own | near)
        spelling = Spelling(in_gap, raster, paper, row.baseline, row.size)
        if spelling.is_another_script():
            if row.has_word_shape:
                kept.append(row)
        elif has_letters and marks(row, own).are_icons():
            continue
        elif spelling.is_formula() or in_gap.are_formula():
            formulas += 1
        elif (
            row.has_word_shape
            and not spelling.is_signs()
            and (_is_narrow(row.box) or _is_word(raster, blobs, letters, in_pixels[:, letters]))
        ):
            kept.append(row)
    return kept if formulas < FORMULA_SHARE * (formulas + len(kept)) else []


def _gap_around(row: _Row, live: _Stretches) -> Box:
    """The part of its line that the rest of a formula could take up."""
    left, _, right, _ = row.box
    on_line = abs(live.baseline - row.baseline) < SAME_BASELINE * row.size
    reach = FORMULA_REACH * row.size
    return (
        float(live.right[on_line & (live.left < left)].max(initial=left - reach)),
        row.baseline - ASCENTS[1] * row.size,
        float(live.left[on_line & (live.right > right)].min(initial=right + reach)),
        row.baseline + DESCENT * row.size,
    )


def _is_narrow(box: Box) -> bool:
    return box[2] - box[0] < box[3] - box[1]


def _is_word(raster: Raster, blobs: Blobs, own: Ints, boxes: Floats) -> bool:
    order = np.argsort(boxes[0])
    chain = Chains(0, own[order], boxes[:, order], np.zeros(1, np.intp), np.array([len(own)]))
    return bool(text_odds(measure(raster.pixels, blobs, chain)[1])[0] >= LEAST_ODDS)
