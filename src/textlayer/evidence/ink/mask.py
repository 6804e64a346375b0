"""Tell ink from paper in a grey picture, whichever of the two is darker."""

from __future__ import annotations

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from textlayer.model.glyphs import Ints, Mask

T = TypeVar("T", bound=np.generic)

# Paper and ink are judged in squares of this many pixels, each with its neighbours, so that
# shadows, coloured panels and light-on-dark bands each get a threshold of their own.
BLOCK = 8
# Grey levels between ink and paper. Show-through and JPEG ripple stay below this.
MIN_CONTRAST = 36
# Where two thirds of pixels differ from a neighbour by this much, grain would pass for ink.
COARSE_GRAIN = 5
# How far from paper towards ink the threshold lies. Under half, so that hairlines stay whole.
INK_FROM = 0.4
# Bold print covers up to half of its paper, so a near tie is read as dark on light.
DARK_INK_BIAS = 0.04


def ink_mask(grey: NDArray[np.uint8]) -> Mask:
    """True where a pixel stands out from the paper around it. Wide solid areas come out hollow."""
    height, width = grey.shape
    padded = in_whole_squares(grey, BLOCK)
    if _grain(padded) >= COARSE_GRAIN:
        padded = _smoothed(padded)
    bands = padded.reshape(-1, BLOCK, padded.shape[1])
    darkest = _around(_across(bands.min(axis=1), np.minimum), np.minimum)
    lightest = _around(_across(bands.max(axis=1), np.maximum), np.maximum)
    contrast = lightest - darkest
    if contrast.max() < MIN_CONTRAST:
        return np.zeros(grey.shape, np.bool_)

    # Paper is the commoner tone, so the mean lies nearer to it than to the ink.
    mean = _across(bands.sum(axis=1, dtype=np.uint16), np.add) / np.float32(BLOCK * BLOCK)
    lean = mean - darkest - contrast * np.float32(0.5 - DARK_INK_BIAS)
    light_ink = _around(_around(lean * contrast, np.add), np.add) < 0

    depth = (contrast * np.float32(INK_FROM)).astype(np.uint8)
    threshold = np.where(light_ink, darkest + depth, lightest - depth)
    flat = contrast < MIN_CONTRAST
    threshold[flat] = 0
    light_ink[flat] = False
    mask: Mask = bands < threshold.repeat(BLOCK, axis=1)[:, None]
    mask ^= light_ink.repeat(BLOCK, axis=1)[:, None]
    return mask.reshape(padded.shape)[:height, :width]


def in_whole_squares(grey: NDArray[np.uint8], side: int) -> NDArray[np.uint8]:
    """A copy, row after row in memory, whose last row and column repeat to fill their squares."""
    height, width = grey.shape
    whole = np.empty((height + -height % side, width + -width % side), np.uint8)
    whole[:height, :width] = grey
    whole[:height, width:] = grey[:, -1:]
    whole[height:] = whole[height - 1]
    return whole


def row_runs(mask: Mask) -> tuple[Ints, Ints, int]:
    """Where each run starts and ends, in rows laid end to end, and the stride of those rows."""
    stride = mask.shape[1] + 2
    framed = np.zeros((mask.shape[0], stride), np.bool_)
    framed[:, 1:-1] = mask
    flat = framed.ravel()
    edges = np.flatnonzero(flat[1:] != flat[:-1])
    return edges[::2], edges[1::2], stride


def dilated(mask: Mask, reach: int, axis: int) -> Mask:
    """Grown by `reach` each way, in steps that double."""
    grown, done = mask.copy(), 0
    view = grown.swapaxes(0, axis)
    while done < reach:
        step = min(done + 1, reach - done)
        before = grown.copy().swapaxes(0, axis)
        view[step:] |= before[:-step]
        view[:-step] |= before[step:]
        done += step
    return grown


def downsampled(mask: Mask, step: int) -> Mask:
    """Whether each square of `step` pixels a side has any ink."""
    for _ in range(2):
        mask = np.pad(mask, ((0, -len(mask) % step), (0, 0)))
        mask = np.logical_or.reduce([mask[nth::step] for nth in range(step)]).T
    return np.ascontiguousarray(mask)


def _grain(grey: NDArray[np.uint8]) -> int:
    steps = np.sort(abs(grey[::7, :-2:7].astype(np.int16) - grey[::7, 2::7]), axis=None)
    return int(steps[len(steps) // 3])


def _smoothed(grey: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Weights of 1, 2, 1 each way, which leave about a third of the grain."""
    wide = np.pad(grey, 1, mode="edge").astype(np.uint16)
    wide = wide[:-2] + 2 * wide[1:-1] + wide[2:]
    return np.asarray((wide[:, :-2] + 2 * wide[:, 1:-1] + wide[:, 2:]) // 16, np.uint8)


def _across(bands: NDArray[T], combine: np.ufunc) -> NDArray[T]:
    """Combine each BLOCK columns into one, by halving: far quicker than a short reduction."""
    for _ in range(BLOCK.bit_length() - 1):
        bands = combine(bands[:, ::2], bands[:, 1::2])
    return bands


def _around(blocks: NDArray[T], combine: np.ufunc) -> NDArray[T]:
    """Combine each block with its eight neighbours."""
    for _ in range(2):
        spread = blocks.copy()
        combine(spread[1:], blocks[:-1], out=spread[1:])
        combine(spread[:-1], blocks[1:], out=spread[:-1])
        blocks = spread.T
    return blocks
