"""Tell a pictured document from a figure or a photograph, by its tones, edges and lines."""

from __future__ import annotations

import math
from dataclasses import replace
from enum import IntEnum
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from textlayer.evidence.ink.features import tones_at
from textlayer.evidence.ink.grid import Grid
from textlayer.evidence.ink.layout import PROSE_LENGTH, SAME_ROW, SENTENCE_LENGTH, Layout
from textlayer.evidence.ink.line_networks import network
from textlayer.evidence.ink.lines import Lines
from textlayer.model.glyphs import Floats, Mask
from textlayer.model.page import Raster

# Tones and edges are measured in squares of this many pixels.
CELL = 4
# Grey levels within a square: up to the first it is flat, and from the second it has a sharp edge.
FLAT, SHARP = 6, 48
# Dark grounds, middle tones, and the pale greys of an interface.
TONE_BANDS = (0, 90, 200, 250)
# An edge is straight if the means of its square's rows, or columns, span this share of its range.
STRAIGHT = 0.75
# The share of a picture's height or width in which a window has its title, tools and side bar.
BAR = 0.12
# A fixed pitch lies between these heights of a line, and is looked for over so many pixels.
LETTER_PITCH, PITCH_SAMPLES = (0.7, 1.5), 1024
# Rows are evenly spaced within this share of their usual pitch, and compared at so many places.
EVEN_PITCH, ROW_SAMPLES = 0.15, 96
# A line's ground is sampled this many of its heights from its axis.
BESIDE = np.array([-0.95, 0.95], np.float32)[:, None, None]


class Kind(IntEnum):
    DOCUMENT = 0
    """Prose, a table, a form or a slide: the text is the content."""
    FIGURE = 1
    """A screenshot, diagram, chart, map, poster or drawing."""
    PHOTOGRAPH = 2
    """Also a dither or a pattern: any text is there by chance."""


def kind_scores(raster: Raster, lines: Lines) -> Floats:
    """A score for each kind. The difference between two is their log odds."""
    scores: Floats = network("picture_kind")(picture_features(raster, lines)[None])[0]
    return scores


def picture_features(raster: Raster, lines: Lines) -> Floats:
    """`raster` shows one picture, and `lines` are those in it."""
    if lines.letters @ np.cos(2 * lines.angle) < 0:  # lying on its side
        raster = Raster(raster.pixels.T, raster.top, raster.left, raster.scale)
        lines = replace(lines, boxes=lines.boxes[:, [1, 0, 3, 2]], angle=np.pi / 2 - lines.angle)
    height, width = raster.pixels.shape
    grey = np.pad(raster.pixels, ((0, -height % CELL), (0, -width % CELL)), mode="edge")
    rows = [grey[nth::CELL] for nth in range(CELL)]
    squares = np.array([[row[:, nth::CELL] for nth in range(CELL)] for row in rows])
    spread = squares.max(axis=(0, 1)) - squares.min(axis=(0, 1))
    text = Grid(raster, CELL).cover(lines.boxes)
    # Margins say nothing of the kind.
    down, across = (np.flatnonzero(((spread > FLAT) | text).any(axis=axis)) for axis in (1, 0))
    used = np.s_[..., down[0] : down[-1] + 1, across[0] : across[-1] + 1]
    squares, spread, text = squares[used], spread[used], text[used]
    row_sums, column_sums = (squares.sum(axis=axis, dtype=np.uint16) for axis in (1, 0))
    tone = (row_sums.sum(axis=0, dtype=np.uint16) // CELL**2).astype(np.int16)
    straight = np.float32(STRAIGHT * CELL) * spread
    edge = (spread > FLAT) & ~text
    level = edge & (np.ptp(row_sums, axis=0) > straight)
    upright = edge & (np.ptp(column_sums, axis=0) > straight)
    extent = np.array(text.shape[::-1]) * CELL / raster.scale
    features = [
        *_tones(tone, spread, text),
        *_edges(level, upright, edge & ~level & ~upright, spread >= SHARP, text),
        *_grounds(raster, lines),
        *_arrangement(lines, float(extent[0])),
        *_rows(lines, extent),
        *np.log(extent),
        *_fixed_pitch(raster, lines),
    ]
    return np.array(features, np.float32)


def _share(chosen: ArrayLike, of: float | None = None) -> float:
    """Its root, which tells small shares apart."""
    return math.sqrt(np.count_nonzero(chosen) / max(1, np.size(chosen) if of is None else of))


def _entropy(tones: NDArray[np.int16]) -> float:
    shares = np.bincount(tones >> 3, minlength=1) / max(1, len(tones))
    return float(-shares @ np.log(shares + 1e-9))


def _bars(chosen: Mask) -> list[float]:
    """The share that is chosen at the top, the bottom and the left."""
    rows, columns = (1 + int(BAR * side) for side in chosen.shape)
    return [_share(part) for part in (chosen[:rows], chosen[-rows:], chosen[:, :columns])]


def _tones(tone: NDArray[np.int16], spread: NDArray[np.uint8], text: Mask) -> list[float]:
    """Paper is one tone, an interface has a few flat ones, and a photograph has all."""
    flat = (spread <= FLAT) & ~text
    others, flats, spreads = tone[~text], tone[flat], spread[~text]
    paper = int(np.bincount(flats, minlength=1).argmax()) if len(flats) else int(tone.max())
    off_paper = abs(tone - paper)
    tinted = flat & (off_paper > 3)
    # A table's tints run along whole rows.
    tinted_rows = tinted.sum(axis=1) / np.maximum(flat.sum(axis=1), 1)
    return [
        paper / 255,
        *(_share(off_paper[~text] > least) for least in (3, 12, 40)),
        *(_share((flats >= low) & (flats < high)) for low, high in pairwise(TONE_BANDS)),
        *(_share(spreads > least) for least in (0, 2, FLAT, 16, SHARP)),
        _entropy(flats),
        _entropy(others),
        _share(flat & (off_paper > 3) & (tone > paper)),
        _share(tinted_rows > 0.9),
        _share((tinted_rows > 0.1) & (tinted_rows <= 0.9)),
        *_bars(tinted),
    ]


def _edges(level: Mask, upright: Mask, bent: Mask, sharp: Mask, text: Mask) -> list[float]:
    """Rules run across a table. Buttons and boxes have short edges, and icons bent ones."""
    area = int(np.count_nonzero(text))
    features = [_share(text), _share(text.any(axis=1)), _share(text.any(axis=0)), *_bars(text)]
    for edges in (level, upright, bent):
        for chosen in (edges & sharp, edges & ~sharp):
            features += [_share(chosen), np.log(0.1 + _share(chosen, area))]
    for edges in (level, upright.T):
        lengths = edges.sum(axis=1)
        total, starts = int(lengths.sum()) + 1, np.count_nonzero(edges[:, 1:] & ~edges[:, :-1])
        features.append(np.log((total + 9) / (starts + 9)))
        features += [lengths[lengths > part * edges.shape[1]].sum() / total for part in (0.3, 0.7)]
        features.append(np.log1p(np.count_nonzero(lengths > 0.7 * edges.shape[1])))
    # Print that made no line has marks beside it in its row, and an icon has them above and below.
    marks = bent & sharp
    solid = marks[2:, 1:] & marks[1:-1, 1:] & marks[:-2, 1:] & marks[1:-1, :-1]
    return [*features, np.log(0.03 + _share(solid, area)), *_bars(marks)]


def _grounds(raster: Raster, lines: Lines) -> list[float]:
    """What the lines stand on, and how far they stand out from it."""
    left, top, right, bottom = lines.boxes.T
    x = left + (right - left) * np.linspace(0.05, 0.95, 12, dtype=np.float32)[:, None]
    x, y = (x - raster.left) * raster.scale, ((top + bottom) / 2 - raster.top) * raster.scale
    beside = tones_at(raster.pixels, x, y + BESIDE * lines.height * raster.scale)
    ground = np.sort(beside.reshape(-1, len(lines)), axis=0)[beside[..., 0].size // 2] / 255
    contrast = abs(tones_at(raster.pixels, x, y) / 255 - ground).max(axis=0)
    weight = lines.letters / lines.letters.sum()
    usual, clarity = weight @ ground, weight @ contrast
    return [
        usual,
        np.sqrt(weight @ abs(ground - usual)),
        weight @ (ground > 0.98),
        weight @ (ground < 0.45),
        clarity,
        weight @ abs(contrast - clarity),
    ]


def _fixed_pitch(raster: Raster, lines: Lines) -> list[float]:
    """How well letters keep to columns, as in a terminal, and how wide those are."""
    middles = ((lines.boxes[:, 1] + lines.boxes[:, 3]) / 2 - raster.top) * raster.scale
    height = float(np.median(lines.height)) * raster.scale
    rows = np.add.outer(middles, np.array([-0.3, 0, 0.3]) * height).astype(np.intp).ravel()
    profile = raster.pixels.take(rows, axis=0, mode="clip").sum(axis=0, dtype=np.float32)
    power = abs(np.fft.rfft(np.diff(profile), PITCH_SAMPLES))[1:] ** 2 + 1
    pitch = PITCH_SAMPLES / np.arange(1, len(power) + 1) / height
    letters = (pitch > LETTER_PITCH[0]) & (pitch < LETTER_PITCH[1])
    if not letters.any():
        return [0, 1]
    peak = power[letters].argmax()
    return [np.log(power[letters][peak] / power[letters].mean()), pitch[letters][peak]]


def _arrangement(lines: Lines, width: float) -> list[float]:
    """Prose and tables are long or aligned lines of one size. Labels are scattered."""
    layout, weight = Layout(lines), lines.letters / lines.letters.sum()
    aspect, size = lines.length / lines.height, np.log(lines.height)
    slant = abs(np.sin(2 * lines.angle))
    return [
        np.log(lines.words.sum()),
        np.log(len(lines)),
        weight @ size,
        weight @ abs(size - weight @ size),
        *(weight @ (aspect >= least) for least in (6, PROSE_LENGTH, SENTENCE_LENGTH)),
        min(1, weight @ lines.length / width),
        min(1, lines.length.max() / width),
        np.sqrt(weight @ slant),
        np.sqrt(weight @ abs(slant - weight @ slant)),
        *(weight @ chosen for chosen in (layout.prose(), layout.cells(), layout.turned())),
        *(weight @ np.log1p(peers) for peers in layout.aligned()),
    ]


def _rows(lines: Lines, extent: Floats) -> list[float]:
    """A table or a passage fills its picture with evenly spaced rows, each much like the next."""
    left, top, right, bottom = lines.boxes[np.argsort(lines.boxes[:, 1] + lines.boxes[:, 3])].T
    middle, height = (top + bottom) / 2, float(lines.height.mean())
    first = np.flatnonzero(np.append(True, middle[1:] - middle[:-1] > SAME_ROW * height))
    cells, pitches = np.diff(first, append=len(lines)), np.diff(middle[first], append=bottom.max())
    usual = np.sort(pitches)[len(pitches) // 2]
    x = np.linspace(left.min(), right.max(), ROW_SAMPLES, dtype=np.float32)
    inked = np.logical_or.reduceat((left[:, None] <= x) & (x <= right[:, None]), first)
    filled = inked.mean(axis=0)
    return [
        math.log(len(first)),
        math.log(1 + usual / height),
        np.mean(abs(pitches - usual) < EVEN_PITCH * usual),
        min(1, pitches.max() / extent[1]),
        math.log(cells.mean()),
        cells.std() / cells.mean(),
        np.count_nonzero(inked[1:] & inked[:-1]) / (1 + np.count_nonzero(inked[1:] | inked[:-1])),
        filled.mean(),
        filled.std(),
        filled[: ROW_SAMPLES // 8].max(),
        min(1, (x[-1] - x[0]) / extent[0]),
        min(1, (bottom.max() - top.min()) / extent[1]),
    ]
