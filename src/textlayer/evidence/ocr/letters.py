"""Checks single letters of a layer whose words are in place."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from textlayer.evidence.boxes import centres
from textlayer.evidence.ocr.comparison import Comparison
from textlayer.evidence.ocr.matching import COLUMNS, FACES, cut_words, draw_words, likeness
from textlayer.evidence.ocr.repeats import find_repeats
from textlayer.evidence.ocr.sample import Sample, is_letter
from textlayer.model.glyphs import Ints
from textlayer.model.scripts import is_wide

# Fewer letters show nothing either way.
FEW_LETTERS = 20
# A layer is sound if under this share of its letters is disputed, with so many more for chance.
USUAL_DISPUTES, UNSEEN_DISPUTES = 0.06, 1.5
PLAINLY_MISREAD = 0.4  # of the words: more spots would not change the verdict
# A share is taken this many deviations low, and this many faults are always chance.
DEVIATIONS, CHANCE_FAULTS = 1.5, 2
# A word has about this many chances of a fault: three pairs of letters, or up to three ideographs.
CHANCES_IN_A_WORD = 3

# Ideographs are compared in this many rows of this many.
ROWS, ROW_GLYPHS = 12, 12
# Their em is this many times as high as their line's ink, and is sought in a frame that is higher.
EMS_PER_INK_HEIGHT, LOOSE_HEIGHT = 1.08, 1.2
# A right one scores the first or more. A wrong one falls short of the page's usual by the second.
CLEAR_MATCH, SHORTFALL = 0.76, 0.17
LEAST_PATTERN = 0.25  # its usual column's strength, against the mean


class LetterCheck(NamedTuple):
    compared: int
    wrong: Ints
    """Placements."""

    @property
    def is_telling(self) -> bool:
        return self.compared >= FEW_LETTERS

    @property
    def is_clean(self) -> bool:
        return len(self.wrong) + UNSEEN_DISPUTES < USUAL_DISPUTES * self.compared

    @property
    def wrong_words(self) -> float:
        """The least share of misread words, from the low end of Wilson's interval."""
        count, square = len(self.wrong), DEVIATIONS**2
        if count <= CHANCE_FAULTS:
            return 0
        spread = DEVIATIONS * math.sqrt(count * (1 - count / self.compared) + square / 4)
        rate = (count + square / 2 - spread) / (self.compared + square)
        return 1 - (1 - rate) ** CHANCES_IN_A_WORD


def check_letters(comparison: Comparison) -> LetterCheck:
    wide = comparison.page.where_any(lambda glyph: _is_ideograph(glyph.text))
    if wide[comparison.layer].mean() <= 0.5:
        return _by_repeats(comparison)
    checks = _by_repeats(comparison), _by_shapes(comparison)
    return max(checks, key=lambda check: (check.wrong_words, check.compared))


def _by_repeats(comparison: Comparison) -> LetterCheck:
    page, layer = comparison.page, comparison.layer
    middles, glyphs = centres(comparison.boxes), page.placements.glyph[layer]
    check = LetterCheck(0, layer[:0])
    for found in find_repeats(
        comparison.raster, middles, page.texts, glyphs, comparison.em, comparison.is_level
    ):
        check = LetterCheck(found.compared, layer[found.disputed])
        if check.is_clean or check.wrong_words >= PLAINLY_MISREAD:
            break
    return check


def _by_shapes(comparison: Comparison) -> LetterCheck:
    """Ideographs repeat too seldom, but each is distinct enough to be compared with its drawing."""
    layer = comparison.layer
    starts = np.linspace(0, max(0, len(layer) - ROW_GLYPHS), ROWS).astype(np.intp)
    rows = layer[np.unique((starts[:, None] + np.arange(ROW_GLYPHS)).clip(0, len(layer) - 1))]
    sample = comparison.take(rows, len(rows), (0, 0))
    drawn = draw_words(comparison.page, sample.texts, FACES[:1])
    squares = _squared(sample, EMS_PER_INK_HEIGHT * (comparison.ink_height or comparison.em))
    scores = likeness(drawn, cut_words(squares, comparison.raster, COLUMNS))
    # Only where its neighbours match are the place and the face known to be right.
    counted = np.array([_is_ideograph(text) for text in sample.texts])
    matched = np.pad(counted & (scores >= CLEAR_MATCH), 1)
    counted &= matched[:-2] & matched[2:]
    # One that is all level strokes, like ー or 드, is the same all along and so leaves no pattern.
    columns = (drawn[0] ** 2).sum(axis=2)
    counted &= np.median(columns, axis=1) >= LEAST_PATTERN * columns.mean(axis=1)
    wrong = np.concatenate(sample.rows)[counted & (scores < np.median(scores) - SHORTFALL)]
    return LetterCheck(int(counted.sum()), wrong)


def _squared(sample: Sample, side: float) -> Sample:
    """Frames of the print's own size. Tesseract's are often half as wide, and twice as high."""
    along, down = (
        axis * (side / np.hypot(*axis.T).clip(1e-6))[:, None]
        for axis in (sample.along, sample.down)
    )
    start = sample.start + (sample.along - along) / 2
    return replace(sample, start=start, along=along, down=down * np.float32(LOOSE_HEIGHT))


def _is_ideograph(text: str) -> bool:
    return is_letter(text) and is_wide(text)
