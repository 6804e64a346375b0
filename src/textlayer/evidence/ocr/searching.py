"""Looks for a layer's words anywhere in the picture, for a layer with a layout of its own."""

import numpy as np

from textlayer.evidence.boxes import centres
from textlayer.evidence.groups import expand
from textlayer.evidence.ink.lines import Lines
from textlayer.evidence.ink.render import InkRender
from textlayer.evidence.ocr.matching import COLUMNS, FACES, cut_words, draw_words, likeness
from textlayer.evidence.ocr.sample import MAX_GLYPHS, Sample, take_sample
from textlayer.model.glyphs import Ints
from textlayer.model.page import Page

FEWEST_PHRASES = 8
# Each is searched for in two halves of between these many ems, which must turn up side by side.
HALF_EMS = 4.5, 5.5
# In a table, whose lines are under so many heights long, a half is a cell.
CELL_EMS, SHORT_LINE = (2, 5.5), 12
# In the picture, the length of a half lies between these, in heights of its line.
HALF_HEIGHTS = 3, 12
# A half is found where it scores within this of its best, since words recur.
NEAR_BEST = 0.015
# Words that a page does not hold still score about this somewhere on it.
CHANCE_BEST = 0.64
# Lines are cut into pieces of this many columns more than a half each way, so that they overlap.
SLACK = 24
EMS_PER_INK_HEIGHT = 1.6
MAX_SLOPE = 0.02  # of a scan


def found_share(page: Page, layer: Ints, render: InkRender, count: int) -> float:
    """The share of `count` phrases that the picture holds, beyond what mixed halves reach."""
    lines = render.lines
    if not len(lines):
        return 0
    lengths = CELL_EMS if np.median(lines.length / lines.height) < SHORT_LINE else HALF_EMS
    starts = np.unique(np.linspace(0, max(0, len(layer) - 3 * MAX_GLYPHS), count).astype(int))
    phrases = [take_sample(page, layer[at : at + 4 * MAX_GLYPHS], 99, lengths) for at in starts]
    halves = [
        phrase[np.isin(np.arange(len(phrase)), (1, 2))] for phrase in phrases if len(phrase) > 2
    ]
    if len(halves) < FEWEST_PHRASES:
        return 0
    # The layer's size says nothing of the print's, but both have about as many letters.
    glyphs = np.median([len(rows) for pair in halves for rows in pair.rows])
    shortest, longest = np.median(lines.height) * np.array(HALF_HEIGHTS)
    length = float(np.clip(glyphs * lines.length.sum() / len(layer), shortest, longest))
    pieces = _pieces(lines, length)
    seen = cut_words(pieces, render.raster, SLACK)
    neighbours = _neighbours(pieces)
    drawn = [draw_words(page, pair.texts, FACES[:2]) for pair in halves]
    scores = np.array([[likeness(pair[:, [nth]], seen) for pair in drawn] for nth in range(2)])
    if np.median(scores.max(axis=2)) < CHANCE_BEST:
        return 0
    # Some pieces are a little like every word.
    scores -= np.median(scores, axis=(0, 1))
    first, second = scores >= scores.max(axis=2, keepdims=True) - NEAR_BEST
    together = first.astype(np.float32) @ second[:, neighbours].any(axis=2).T > 0
    by_chance = together[~np.eye(len(halves), dtype=bool)].mean()
    return float(together.diagonal().mean() - by_chance)


def _pieces(lines: Lines, length: float) -> Sample:
    """Frames of this length, spaced along each line so that, with their slack, they overlap."""
    pitch = length * 2 * SLACK / COLUMNS
    counts = np.ceil(np.maximum(lines.length - length, 1) / pitch).astype(np.intp)
    line, nth = expand(counts)
    direction = np.stack((np.cos(lines.angle), np.sin(lines.angle)), axis=1)[line]
    offset = (nth - (counts[line] - 1) / 2) * pitch - length / 2
    start = centres(lines.boxes)[line] + direction * offset[:, None]
    down = direction[:, ::-1] * [-1, 1] * EMS_PER_INK_HEIGHT * lines.height[line, None]
    frames = (part.astype(np.float32) for part in (start, direction * length, down))
    return Sample([], [""] * len(line), *frames)


def _neighbours(pieces: Sample) -> Ints:
    """For each piece, itself and the nearest on each side in its row, which may be another cell."""
    x, y = pieces.start.T
    in_row = abs(y[:, None] - y) < np.hypot(*pieces.down.T) / 2 + MAX_SLOPE * abs(x[:, None] - x)
    itself = np.arange(len(pieces))
    sides = [np.where(in_row & (gap > 0), gap, np.inf) for gap in (x[:, None] - x, x - x[:, None])]
    nearest = [
        np.where(np.isfinite(gaps.min(axis=1)), gaps.argmin(axis=1), itself) for gaps in sides
    ]
    return np.stack([itself, *nearest], axis=1)
