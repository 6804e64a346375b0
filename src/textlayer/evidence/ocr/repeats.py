"""Finds misread letters by holding the picture against itself.

Print repeats its syllables. Where two spots of the picture look the same, a sound layer says the
same letters at both. This needs no model of the script or of the typeface.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from textlayer.evidence.ocr.sample import is_letter
from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.page import Raster

# The picture is brought to this many pixels to the em, which all lengths below are in.
EM = 10
# A spot's window reaches this far each way, and so holds about four narrow letters.
REACH_X, REACH_Y = 10, 6
# A spot is darker than the paper by this many grey levels, and this near to a glyph.
MIN_INK, NEAR_X, NEAR_Y = 14, 6, 4
# The most promising pairs are compared closely. Two windows are alike if no letter's width of them
# differs by more than this share of their contrast.
COMPARED_PAIRS, LETTER_WIDTH, MAX_DIFFERENCE = 100, 5, 0.25
# Pairs that are said alike show how alike true repeats are. Others must be as alike as this share.
TRUE_REPEATS, FEWEST_TRUE_REPEATS = 0.85, 10
# Digits look like each other, and any may follow any. So they must be this much more alike.
DIGIT_LEEWAY = 0.4
# Glyphs. The texts are lined up over this many each way, and may be this far out of step.
CONTEXT, MAX_SLIP = 6, 5
# Glyphs count up to the first distance from a spot, and help to line up to about the second.
COUNTED, LINED_UP = 8, 18
# The cost grows with the square of the spots, and the first number settles most pages.
SPOTS = 750, 1500, 3000
# Spots are thinned out in runs of this many glyphs, so that whole words remain.
RUN = 40


@dataclass(frozen=True)
class Repeats:
    compared: int
    """The letters that look the same as one elsewhere, among neighbours that are said the same."""
    disputed: Ints
    """Those of them that are said differently there, as indexes into the layer."""


def find_repeats(
    raster: Raster,
    middles: Floats,
    texts: Sequence[str],
    glyphs: Ints,
    em: float,
    level: bool,
) -> Iterator[Repeats]:
    """Among ever more spots. `middles` and `em` are in points. `glyphs` index `texts`."""
    numbers: dict[str, int] = {}
    letters = np.take([numbers.setdefault(text, len(numbers)) for text in texts], glyphs)
    leeway = np.take(
        [DIGIT_LEEWAY if text.isdigit() else is_letter(text) for text in texts], glyphs
    )
    levels, middles = _rescaled(raster, middles, em)
    if not level:
        levels, middles = np.ascontiguousarray(levels.T), middles[:, ::-1]
    if min(levels.shape) <= 4 * REACH_X:
        return
    for most_spots in SPOTS:
        yield _repeats(levels, middles, letters, leeway, most_spots)
        if most_spots >= 2 * len(letters):
            break


def _repeats(
    levels: NDArray[np.uint16], middles: Floats, letters: Ints, leeway: Floats, most_spots: int
) -> Repeats:
    y, x, glyph = _spots(levels, middles, most_spots)
    if len(y) < 2:
        return Repeats(0, letters[:0])
    windows = sliding_window_view(levels, (2 * REACH_Y + 3, 2 * REACH_X + 3))[
        y - REACH_Y - 1, x - REACH_X - 1
    ]
    first, second = _likely_pairs(windows, y, x, most_spots // 3)
    difference = _difference(windows[first], windows[second])
    rows, near, same = _line_up(middles, letters, glyph[first], glyph[second], x[first])
    near &= leeway[rows] > 0

    limit = MAX_DIFFERENCE
    said_alike = (same | ~near).all(axis=1) & near.any(axis=1) & (difference < limit)
    if said_alike.sum() >= FEWEST_TRUE_REPEATS:
        limit = float(np.quantile(difference[said_alike], TRUE_REPEATS))
    # Only a letter between agreeing ones counts. Past them the repeat may simply have ended, as
    # it often has where a layer's glyphs lie a little off their letters.
    padded = np.pad(same, ((0, 0), (1, 1)))
    between = padded[:, :-2] & padded[:, 2:]
    counted = near & between & (difference[:, None] <= limit * leeway[rows])
    return Repeats(len(np.unique(rows[counted])), np.unique(rows[counted & ~same]))


def _rescaled(raster: Raster, middles: Floats, em: float) -> tuple[NDArray[np.uint16], Floats]:
    """The layer's part of the picture as sums of four pixels, and the glyphs' places in it."""
    image, margin = Image.fromarray(raster.pixels), 2 * em * raster.scale
    places = (middles - raster.origin) * raster.scale
    start = np.clip(places.min(axis=0) - margin, 0, np.array(image.size) - 1)
    stop = np.clip(places.max(axis=0) + margin, start + 1, image.size)
    size = np.ceil((stop - start) * EM / (em * raster.scale))
    small = image.resize(tuple(size.astype(int)), Image.Resampling.BILINEAR, (*start, *stop))
    levels = np.asarray(small).astype(np.uint16)
    levels = levels[:-1] + levels[1:]
    return levels[:, :-1] + levels[:, 1:], (places - start) * size / (stop - start) - 1


def _spots(levels: NDArray[np.uint16], middles: Floats, most: int) -> tuple[Ints, Ints, Ints]:
    """The y and x of the blurred picture's darkest points, and a glyph near each.

    On two copies of a letter, these points fall in the same place.
    """
    blurred = levels
    for step in (1, 2, 3):
        blurred = blurred[:-step] + blurred[step:]
    for step in (1, 2):
        blurred = blurred[:, :-step] + blurred[:, step:]
    inner = blurred[1:-1, 1:-1]
    paper = int(np.median(blurred[::9, ::9]))
    peaks = inner < max(0, paper - 128 * MIN_INK)  # each blurred value is the sum of 128 pixels
    peaks &= (inner < blurred[:-2, 1:-1]) & (inner <= blurred[2:, 1:-1])
    peaks &= (inner < blurred[1:-1, :-2]) & (inner <= blurred[1:-1, 2:])
    y, x = np.divmod(np.flatnonzero(peaks), peaks.shape[1])
    y, x = y + 4, x + 2  # what blurring cut off
    height, width = levels.shape
    inside = (y > REACH_Y) & (x > REACH_X) & (y < height - REACH_Y - 1) & (x < width - REACH_X - 1)
    y, x = y[inside], x[inside]

    chosen = np.arange(len(middles))
    chosen = chosen[chosen // RUN * (most / len(middles)) % 1 < most / len(middles)]
    column, row = np.rint(middles[chosen]).astype(np.intp).T
    glyphs = np.full(levels.shape, -1, np.int32)
    glyphs[row.clip(0, height - 1), column.clip(0, width - 1)] = chosen
    around = sliding_window_view(glyphs, (2 * NEAR_Y + 1, 2 * NEAR_X + 1))
    glyph = around[y - NEAR_Y, x - NEAR_X].max(axis=(1, 2), initial=-1)
    said = np.flatnonzero(glyph >= 0)[: 2 * most]
    return y[said], x[said], glyph[said]


def _likely_pairs(windows: NDArray[np.uint16], y: Ints, x: Ints, asked: int) -> tuple[Ints, Ints]:
    """Of `asked` spots, those that correlate best with some other spot, and those others."""
    shapes = windows[:, 1:-1:2, 1:-1].astype(np.float32)
    # What all print shares, a band of ink along the line, is taken out. So are rules, mostly.
    shapes -= shapes.mean(axis=2, keepdims=True)
    shapes -= shapes.mean(axis=1, keepdims=True) / 2
    shapes = shapes.reshape(len(y), -1)
    shapes /= np.sqrt(np.vecdot(shapes, shapes) + 1)[:, None]
    first = np.arange(0, len(y), max(1, round(len(y) / asked)))
    scores = shapes[first] @ shapes.T
    scores[np.arange(len(first)), first] = -1
    second = scores.argmax(axis=1)
    best = scores[np.arange(len(first)), second]
    apart = (abs(y[first] - y[second]) > REACH_Y) | (abs(x[first] - x[second]) > REACH_X)
    pair = np.minimum(first, second) * len(y) + np.maximum(first, second)
    kept = np.unique(pair, return_index=True)[1]
    kept = kept[apart[kept]]
    kept = kept[np.argsort(-best[kept], kind="stable")[:COMPARED_PAIRS]]
    return first[kept], second[kept]


def _difference(first: NDArray[np.uint16], second: NDArray[np.uint16]) -> Floats:
    """Where each pair differs most, apart from in strength and by a move of under a pixel."""
    one, other = first.astype(np.float32), second.astype(np.float32)
    mean = (one + other) / 2
    parts = np.stack(
        [
            (one - other)[:, 1:-1, 1:-1],
            mean[:, 1:-1, 1:-1],
            mean[:, 2:, 1:-1] - mean[:, :-2, 1:-1],
            mean[:, 1:-1, 2:] - mean[:, 1:-1, :-2],
        ],
        axis=1,
    )
    parts -= parts.mean(axis=3, keepdims=True)
    flat = parts.reshape(len(one), 4, parts.shape[2] * parts.shape[3]).astype(np.float64)
    products = flat[:, 1:] @ flat.transpose(0, 2, 1)
    weights = np.linalg.solve(products[:, :, 1:] + np.eye(3), products[:, :, :1])
    rest = parts[:, 0] - (weights[..., None] * parts[:, 1:]).sum(axis=1)
    by_letter = sliding_window_view((rest**2).sum(axis=1), LETTER_WIDTH, axis=1).mean(axis=2)
    contrast = (parts[:, 1] ** 2).sum(axis=1).mean(axis=1)
    difference: Floats = by_letter.max(axis=1) / (contrast + 1)
    return difference


def _line_up(
    middles: Floats, letters: Ints, first: Ints, second: Ints, x: Ints
) -> tuple[Ints, Mask, Mask]:
    """For each pair: the glyphs around its first, whether they are in its window, and
    whether its second has the same there."""
    steps, last = np.arange(-CONTEXT, CONTEXT + 1), len(letters) - 1
    rows = (first[:, None] + steps).clip(0, last)
    distance = abs(middles[rows, 0] - x[:, None])
    on_line = abs(middles[rows, 1] - middles[first, 1, None]) < EM / 2
    slips = np.arange(-MAX_SLIP, MAX_SLIP + 1)[:, None]
    others = (second[:, None, None] + slips + steps).clip(0, last)
    same = (letters[others] == letters[rows][:, None]) & (
        on_line[:, None] & (others != rows[:, None])
    )
    weight = np.exp(-((distance / LINED_UP) ** 2))[:, None]
    # Letters that agree side by side are seldom chance.
    adjacent = same[..., 1:] * same[..., :-1] * weight[..., 1:]
    score = (same * weight).sum(axis=2) + adjacent.sum(axis=2) / 2
    near = on_line & (distance < COUNTED)
    return rows, near, same[np.arange(len(rows)), score.argmax(axis=1)]
