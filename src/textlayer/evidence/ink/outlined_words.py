"""Words of a live sentence that are drawn as outlines, so that the sentence copies without them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from textlayer.evidence.boxes import around, around_each, sides
from textlayer.evidence.groups import expand
from textlayer.evidence.ink.blobs import Blobs, find_blobs
from textlayer.evidence.ink.chains import Chains
from textlayer.evidence.ink.features import measure
from textlayer.evidence.ink.line_networks import text_odds
from textlayer.evidence.ink.margins import ABOVE_HEADINGS, in_margin
from textlayer.evidence.ink.mask import ink_mask
from textlayer.evidence.ink.outlines import MIN_LETTER_POINTS, all_paths
from textlayer.evidence.text import words
from textlayer.model.findings import Box
from textlayer.model.glyphs import Floats, Ints
from textlayer.model.page import Page, Raster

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
# An icon's width over its height lies between these. A word is wider, and a digit narrower.
ICON_ASPECTS = (0.9, 1.3)
# Anything narrower is told from a bracket or a sign by ending this near to the baseline.
ON_BASELINE = 0.03
# Marks are one symbol over and over, like a rating's stars, if all their sides are within the
# first ratio, and the ink of two is within the second.
SAME_SIZE, SAME_INK = 1.2, 1.1
# The next line of a paragraph is no further away.
LINE_PITCH = 2.2
# A sentence has this many live glyphs beside the outlines.
SENTENCE_GLYPHS = 10
# Words are rendered at this many pixels to the em, and are text from these log odds.
PIXELS_PER_EM, LEAST_ODDS = 22, 1.5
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
class _Stretches:
    """Columns with a row for each stretch of level live text without a gap, from the top."""

    left: Floats
    right: Floats
    baseline: Floats
    size: Floats
    start: Ints
    stop: Ints


def outlined_words(page: Page) -> list[OutlinedWords]:
    fills = page.drawings
    curved = fills.box[fills.complexity >= MIN_LETTER_POINTS]
    if not ((curved[:, 3] - curved[:, 1] < TALLEST).any() and words(page).inked.any()):
        return []
    stretches = _stretches(page)
    found = []
    for boxes, baseline, size in _rows_of_paths(page, stretches):
        box = around(page, boxes)
        in_sentence = _place_in_sentence(stretches, box, baseline, size)
        in_body = not in_margin(page, np.array([box], np.float32), ABOVE_HEADINGS)[0]
        # A narrow mark at the start of a line is a bullet or a list's number.
        if in_sentence and in_body and (in_sentence[0] or not _is_narrow(box)):
            found.append(OutlinedWords(box, (box[2] - box[0]) / size, *in_sentence))
    return _that_look_like_print(page, found) if found else []


def _stretches(page: Page) -> _Stretches:
    placements, rows = page.placements, np.flatnonzero(words(page).inked)
    left, _, right, _ = placements.boxes[rows].T
    y, size = placements.y[rows], page.runs.size[placements.run[rows]]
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


def _rows_of_paths(page: Page, live: _Stretches) -> list[tuple[Floats, float, float]]:
    """Paths that stand together on a live baseline, clear of its text, with its place and size."""
    paths = all_paths(page)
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
    path, once = np.unique(path[stands], return_index=True)
    baseline, size = baseline[stands][once], size[stands][once]

    order = np.lexsort((left[path], baseline.round()))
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
    stops = np.append(starts[1:], len(paths))
    return [
        (paths.boxes[start:stop], float(baseline[start]), float(size[start]))
        for start, stop in zip(starts[wordy].tolist(), stops[wordy].tolist(), strict=True)
    ]


def _place_in_sentence(
    live: _Stretches, box: Box, baseline: float, size: float
) -> tuple[range, range] | None:
    """The text before and after. At the end of a line, a paragraph must go on above or below."""
    pitch = abs(live.baseline - baseline) / size
    neighbouring = []
    for gap in (box[0] - live.right, live.left - box[2]):
        beside = np.flatnonzero((pitch < SAME_BASELINE) & (abs(gap / size) < WIDEST_SPACE))
        neighbouring.append(
            range(live.start[beside[0]], live.stop[beside[0]]) if len(beside) else range(0)
        )
    before, after = neighbouring
    on_line = (live.stop - live.start)[pitch < SAME_BASELINE].sum()
    if not (before or after) or on_line < SENTENCE_GLYPHS:
        return None
    neighbours = (pitch > SAME_BASELINE) & (pitch < LINE_PITCH) & (abs(live.size - size) < 1)
    in_paragraph = (neighbours & (live.left < box[2]) & (live.right > box[0])).any()
    return (before, after) if (before and after) or in_paragraph else None


def _that_look_like_print(page: Page, found: list[OutlinedWords]) -> list[OutlinedWords]:
    """Not a row of stars, a key cap or a swatch, and not paths that something hides."""
    boxes = np.array([each.box for each in found], np.float32)
    size = float(np.median([(each.box[2] - each.box[0]) / each.ems for each in found]))
    raster = page.source.render(WHY, PIXELS_PER_EM / size, around(page, boxes, 2 * size), False)
    blobs = find_blobs(ink_mask(raster.pixels))
    if not len(blobs):
        return []
    marks = blobs.boxes(0)
    x, y = (marks[:2] + marks[2:]) / 2 / raster.scale + [[raster.left], [raster.top]]
    tall = marks[3] - marks[1] >= ASCENTS[0] * size * raster.scale
    kept = []
    for each in found:
        left, top, right, bottom = each.box
        own = np.flatnonzero(tall & (x > left) & (x < right) & (y > top) & (y < bottom))
        if len(own) and (_is_narrow(each.box) or _is_word(raster, blobs, own, marks[:, own])):
            kept.append(each)
    return kept


def _is_narrow(box: Box) -> bool:
    return box[2] - box[0] < box[3] - box[1]


def _is_word(raster: Raster, blobs: Blobs, own: Ints, boxes: Floats) -> bool:
    lengths = boxes[2:] - boxes[:2]
    inks = np.sort(blobs.area[own])
    if lengths.max() < SAME_SIZE * lengths.min() and (inks[1:] < SAME_INK * inks[:-1]).any():
        return False
    order = np.argsort(boxes[0])
    chain = Chains(0, own[order], boxes[:, order], np.zeros(1, np.intp), np.array([len(own)]))
    return bool(text_odds(measure(raster.pixels, blobs, chain)[1])[0] >= LEAST_ODDS)
