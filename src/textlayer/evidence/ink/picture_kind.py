"""Tell a pictured document from a figure or a photograph, by its tones, edges and lines."""

from __future__ import annotations

import math
from dataclasses import replace
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from textlayer.evidence.ink.layout import PROSE_LENGTH, SAME_ROW, SENTENCE_LENGTH, Layout
from textlayer.evidence.ink.line_networks import network
from textlayer.evidence.ink.lines import Lines
from textlayer.evidence.ink.squares import Squares
from textlayer.model.glyphs import Floats
from textlayer.model.page import Raster

# The lines' tones and sizes are sorted, and taken at these shares of their number.
RANKS = np.array([0, 0.1, 0.5, 0.9, 1])
# A fixed pitch lies between these heights of a line, and is looked for over so many pixels.
LETTER_PITCH, PITCH_SAMPLES = (0.7, 1.5), 1024
# Rows are evenly spaced within this share of their usual pitch, and compared at so many places.
EVEN_PITCH, ROW_SAMPLES = 0.15, 96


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
    squares = Squares(raster, lines)
    features: list[ArrayLike] = [
        squares.tones(),
        squares.bars(),
        squares.neighbours(),
        squares.runs(),
        _styles(squares, lines),
        _arrangement(lines, float(squares.extent[0])),
        _rows(lines, squares.extent),
        np.log(squares.extent),
        _fixed_pitch(raster, lines),
    ]
    return np.concatenate(features, dtype=np.float32)


def _styles(squares: Squares, lines: Lines) -> Floats:
    """A document has one ink and few sizes. An interface has links, hints and labels on buttons."""
    darkest, lightest, size = squares.line_darkest, squares.line_lightest, np.log(lines.height)
    aspect = np.log(lines.length) - size
    styles = np.sort([darkest, lightest, lightest - darkest, size - size.mean(), aspect])
    ranked = styles[:, np.rint(RANKS * (len(lines) - 1)).astype(np.intp)]
    return np.append(ranked, styles.std(axis=1))


def _fixed_pitch(raster: Raster, lines: Lines) -> list[float]:
    """How well letters keep to columns, as in a terminal, and how wide those are."""
    middles = ((lines.boxes[:, 1] + lines.boxes[:, 3]) / 2 - raster.top) * raster.scale
    heights, half = sorted(lines.height.tolist()), len(lines) // 2
    height = (heights[half] + heights[~half]) / 2 * raster.scale
    rows = np.add.outer(middles, np.array([-0.3, 0, 0.3]) * height).astype(np.intp).ravel()
    profile = raster.pixels.take(rows, axis=0, mode="clip").sum(axis=0, dtype=np.float32)
    power = abs(np.fft.rfft(np.diff(profile), PITCH_SAMPLES))[1:] ** 2 + 1
    pitch = PITCH_SAMPLES / np.arange(1, len(power) + 1) / height
    letters = (pitch > LETTER_PITCH[0]) & (pitch < LETTER_PITCH[1])
    if not letters.any():
        return [0, 1, 0, 0, 0]
    peak = power[letters].argmax()
    strength, width = power[letters][peak], pitch[letters][peak]
    in_step = np.exp(lines.boxes[:, ::2] * (2j * np.pi * raster.scale / (width * height)))
    return [
        np.log(strength / power[letters].mean()),
        width,
        np.log(strength / power.mean()),
        *abs(in_step.sum(axis=0)) / (len(lines) + 2),
    ]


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
    cells = np.append(first[1:], len(lines)) - first
    pitches = np.append(middle[first[1:]], bottom.max()) - middle[first]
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
