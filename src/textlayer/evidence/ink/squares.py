"""Describe a picture by what its small squares hold: flat tones, edges or text."""

from __future__ import annotations

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from textlayer.evidence.ink.grid import Grid
from textlayer.evidence.ink.lines import Lines
from textlayer.evidence.ink.mask import in_whole_squares, row_runs
from textlayer.model.glyphs import Floats
from textlayer.model.page import Raster

Tones = NDArray[np.uint8]

# The side of a square, in pixels.
CELL = 4
# Grey levels within a square: up to the first it is flat, and from the second it has a sharp edge.
FLAT, SHARP = 6, 48
# Where grain, soft detail and edges start, in the same grey levels.
SPREAD_BANDS = (0, 1, 3, FLAT + 1, 17, SHARP)
# Dark grounds, middle tones, the pale greys of an interface, and white.
TONE_BANDS = (0, 90, 200, 250)
# A flat square more than so many grey levels from the paper is a tint, or a fill.
TINT, FILL = 3, 30
# An edge is straight if the means of its square's rows, or columns, span this share of its range.
STRAIGHT = 0.75
# In squares, where a window has its title, menu, tools, status, frame, side bar, scroll bar,
# closing cross and buttons.
BARS = (
    np.s_[:3], np.s_[3:8], np.s_[8:18], np.s_[-3:], np.s_[-9:-3],
    np.s_[:, :3], np.s_[:, 3:10], np.s_[:, -5:], np.s_[:10, -12:], np.s_[-12:, -25:],
)  # fmt: skip
# Runs of squares are counted in so many classes by their length, and by their share of the side.
RUN_LENGTHS, RUN_SHARES = 7, 5
# A line's tones are sampled at these shares of its length.
ALONG = np.linspace(0.1, 0.9, 8, dtype=np.float32)[:, None]


class Holds(IntEnum):
    PAPER, TINT, FILL = 0, 1, 2
    SOFT_LEVEL, LEVEL = 3, 4
    SOFT_UPRIGHT, UPRIGHT = 5, 6
    SOFT_BENT, BENT = 7, 8
    TEXT = 9


SORTS = len(Holds)
PAIRS = np.triu_indices(SORTS)


class Squares:
    def __init__(self, raster: Raster, lines: Lines) -> None:
        pixels = _by_square(raster.pixels)
        darkest, lightest = pixels.min(axis=(0, 1)), pixels.max(axis=(0, 1))
        self.line_darkest = _along(darkest, raster, lines).min(axis=0) / 255
        self.line_lightest = _along(lightest, raster, lines).max(axis=0) / 255
        spread, text = lightest - darkest, Grid(raster, CELL).cover(lines.boxes)
        # Margins say nothing of the kind.
        marked = (spread > FLAT) | text
        down, across = (np.flatnonzero(marked.any(axis=axis)) for axis in (1, 0))
        used = np.s_[..., down[0] : down[-1] + 1, across[0] : across[-1] + 1]
        spread, text, flat = spread[used], text[used], ~marked[used]
        wide = pixels[used].astype(np.uint16)
        row_sums, column_sums = (wide.sum(axis=axis, dtype=np.uint16) for axis in (1, 0))
        tone = (row_sums.sum(axis=0, dtype=np.uint16) // CELL**2).astype(np.int16)
        self._flat_tones = np.bincount(tone[flat], minlength=256)
        self._spreads = np.bincount(spread[~text], minlength=256)
        self._paper = int(self._flat_tones.argmax())
        off_paper, straight = abs(tone - self._paper), np.uint16(STRAIGHT * CELL) * spread
        holds = np.full(flat.shape, Holds.SOFT_BENT.value, np.uint8)
        holds[np.ptp(column_sums, axis=0) > straight] = Holds.SOFT_UPRIGHT.value
        holds[np.ptp(row_sums, axis=0) > straight] = Holds.SOFT_LEVEL.value
        holds += spread >= SHARP
        np.copyto(holds, np.add(off_paper > TINT, off_paper > FILL, dtype=np.uint8), where=flat)
        holds[text] = Holds.TEXT.value
        self._holds: Tones = holds
        self.extent: Floats = np.array(flat.shape[::-1], np.float32) * CELL / raster.scale

    def tones(self) -> Floats:
        """Paper is one tone, an interface has a few flat ones, and a photograph has all."""
        flats, spreads = (each / (1 + each.sum()) for each in (self._flat_tones, self._spreads))
        coarse = flats.reshape(-1, 8).sum(axis=1)
        shares = [
            *np.add.reduceat(flats, TONE_BANDS),
            *np.add.reduceat(spreads, SPREAD_BANDS),
            flats[self._paper + TINT + 1 :].sum(),
        ]
        return np.append(np.sqrt(shares), [self._paper / 255, -coarse @ np.log(coarse + 1e-9)])

    def bars(self) -> Floats:
        """A window has other things along its sides than a table, which is alike throughout."""
        counts = np.array([np.bincount(self._holds[bar].ravel(), minlength=SORTS) for bar in BARS])
        shares: Floats = np.sqrt(counts / counts.sum(axis=1, keepdims=True).clip(1)).ravel()
        return shares

    def neighbours(self) -> Floats:
        """What lies above and beside what: an icon on a tint, say, or a rule next to text."""
        holds, counts = self._holds, []
        for pairs in (holds[1:] * SORTS + holds[:-1], holds[:, 1:] * SORTS + holds[:, :-1]):
            table = np.bincount(pairs.ravel(), minlength=SORTS**2).reshape(SORTS, SORTS)
            counts.append((table + table.T)[PAIRS])
        shares: Floats = np.cbrt(np.concatenate(counts) / holds.size)
        return shares

    def runs(self) -> Floats:
        """Rules and tints run across a table. Buttons and fields are short, and icons bent."""
        holds = self._holds
        level = (holds == Holds.SOFT_LEVEL.value) | (holds == Holds.LEVEL.value)
        upright = (holds == Holds.SOFT_UPRIGHT.value) | (holds == Holds.UPRIGHT.value)
        tinted = (holds == Holds.TINT.value) | (holds == Holds.FILL.value)
        bent = holds == Holds.BENT.value
        chosen = (level, upright.T, tinted, tinted.T, bent, bent.T)
        runs = [end - start for start, end, _ in map(row_runs, chosen)]
        lengths, which = np.concatenate(runs), np.repeat(range(len(runs)), list(map(len, runs)))
        sides, classes = np.array([each.shape[1] for each in chosen]), RUN_LENGTHS + RUN_SHARES
        by_length = which * classes + np.minimum(np.frexp(lengths)[1], RUN_LENGTHS) - 1
        lengths, which = lengths[lengths >= CELL], which[lengths >= CELL]
        by_share = which * classes + RUN_LENGTHS + lengths * RUN_SHARES // (sides[which] + 1)
        counts = np.bincount(np.concatenate([by_length, by_share]), minlength=len(runs) * classes)
        return np.asarray(np.log1p(counts), np.float32)


def _by_square(pixels: Tones) -> Tones:
    """Indexed by row and column within a square, and then by the square's row and column."""
    whole = in_whole_squares(pixels, CELL)
    rows, columns = (side // CELL for side in whole.shape)
    # A square's row is one 32-bit word, and shifts take words apart sooner than strides do.
    words = whole.view("<u4").reshape(rows, CELL, columns).swapaxes(0, 1).copy()
    parted = np.empty((CELL, CELL, rows, columns), np.uint8)
    for nth in range(CELL):
        parted[:, nth] = words >> 8 * nth
    return parted


def _along(tones: Tones, raster: Raster, lines: Lines) -> Tones:
    left, top, right, bottom = lines.boxes.T
    x = (left + (right - left) * ALONG - raster.left) * (raster.scale / CELL)
    y = ((top + bottom) / 2 - raster.top) * (raster.scale / CELL)
    places = np.ravel_multi_index((y.astype(np.intp), x.astype(np.intp)), tones.shape, "clip")
    sampled: Tones = tones.take(places)
    return sampled
