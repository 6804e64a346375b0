"""Measure each chain of blobs: where it lies, and the features that tell print from other marks."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from textlayer.evidence.ink.blobs import Blobs
from textlayer.evidence.ink.chains import Chains
from textlayer.model.glyphs import Floats, Mask

# Grey is sampled at these distances from a chain's axis, in its heights, at STATIONS places.
OFFSETS = np.array([-2.4, -1.4, -0.9, -0.65, -0.3, 0, 0.3, 0.65, 0.9, 1.4, 2.4], np.float32)
STATIONS = 20
# Gaps are counted at several widths, in heights, as the width of a space varies with the face.
GAP_WIDTHS = (0.15, 0.28, 0.42, 0.6, 0.9)
# Tops or bottoms within this many heights of each other stand on one line.
ALIGNED = 0.13


@dataclass(frozen=True)
class Axes:
    """Each chain as a stroke: its centre, direction in radians, length and height in pixels."""

    x: Floats
    y: Floats
    angle: Floats
    length: Floats
    height: Floats

    def __getitem__(self, which: Mask) -> Axes:
        return Axes(*(column[which] for column in vars(self).values()))

    def points(self, stations: int, offsets: Floats) -> tuple[Floats, Floats]:
        """x and y, indexed by station along the stroke, offset across it, and chain."""
        steps = (np.arange(stations, dtype=np.float32) + 0.5) / stations - 0.5
        along = steps[:, None, None] * self.length
        across = offsets[:, None] * self.height
        cos, sin = np.cos(self.angle), np.sin(self.angle)
        return along * cos + (self.x - across * sin), along * sin + (self.y + across * cos)


def measure(grey: NDArray[np.uint8], blobs: Blobs, chains: Chains) -> tuple[Axes, Floats]:
    """The chains' axes, and a row of features for each chain."""
    start, top, end, bottom = chains.boxes
    width, height = end - start, bottom - top
    along, across = (start + end) / 2, (top + bottom) / 2
    total, spread, count = chains.total, chains.spread, chains.size.astype(np.float32)
    widths = total(width)

    def mean(values: Floats) -> Floats:
        return total(values * width) / widths

    def deviation(values: Floats) -> Floats:
        return np.sqrt(mean((values - spread(mean(values))) ** 2))

    tall = mean(height)
    chain_start, chain_end = start[chains.first], np.maximum.reduceat(end, chains.first)
    length, middle = chain_end - chain_start, (chain_start + chain_end) / 2
    mean_along, mean_across = mean(along), mean(across)
    run, rise = along - spread(mean_along), across - spread(mean_across)
    # The second term keeps a short word's ascenders from tilting it.
    slope = mean(run * rise) / (mean(run * run) + np.float32(4) * tall * tall)
    level = mean_across + slope * (middle - mean_along)
    cos, sin = np.float32(np.cos(chains.angle)), np.float32(np.sin(chains.angle))
    angle = np.arctan(slope) + np.float32(chains.angle)
    axes = Axes(middle * cos - level * sin, middle * sin + level * cos, angle, length, tall)

    # Each member against the one before it. A chain's first member has none.
    place = np.arange(len(start)) - chains.first.repeat(chains.size)
    follows = place > 0
    lift = spread(np.cumsum(length, dtype=np.float32) - chain_end)
    gap = np.maximum(start + lift - _earlier(np.maximum.accumulate(end + lift)), 0) * follows
    unit, pairs = spread(tall), np.maximum(count - 1, 1)

    def alike(values: Floats) -> Mask:
        return follows & (abs(values - _earlier(values)) <= ALIGNED * unit)

    def change(values: Floats, back: int) -> Floats:
        return np.asarray(total(abs(values - _earlier(values, back)) * (place >= back)) / pairs)

    area = blobs.area[chains.blobs]
    fill = area / (width * height)
    upright, flat = blobs.upright_edges[chains.blobs], blobs.level_edges[chains.blobs]
    crossing, lying = (upright, flat) if abs(cos) > abs(sin) else (flat, upright)
    edges, aspect = total(upright + flat), length / tall
    repeats = alike(width) & alike(height) & (abs(fill - _earlier(fill)) < 0.08)
    features = [
        np.log(count),
        np.log(tall),
        np.log(aspect),
        np.full_like(tall, abs(sin * cos)),
        abs(slope),
        widths / length,
        total(gap) / length,
        np.sqrt(total(gap * gap) / pairs) / tall,
        *(np.log((total(gap > least * unit) + 1) / aspect) for least in GAP_WIDTHS),
        deviation(height) / tall,
        deviation(width) / mean(width),
        np.log(mean(width) / tall),
        deviation(rise - run * spread(slope)) / tall,
        total(alike(top)) / pairs,
        total(alike(bottom)) / pairs,
        total(repeats) / pairs,
        *(change(values, back) for values in (np.log(area), np.log(height)) for back in (1, 2)),
        mean(fill),
        deviation(fill),
        total(fill > 0.85) / count,
        np.log(total(area) / edges / tall),
        total(crossing) / length,
        total(lying) / length,
        total(crossing) / total(height),
        deviation((upright + flat) / (width + height)),
    ]
    return axes, np.vstack([*features, *_tones(grey, axes)]).T


def _earlier(values: Floats, back: int = 1) -> Floats:
    return np.concatenate([values[-back:], values[:-back]])


def tones_at(grey: NDArray[np.uint8], x: Floats, y: Floats) -> Floats:
    rows = y.astype(np.int32).clip(0, grey.shape[0] - 1)
    columns = x.astype(np.int32).clip(0, grey.shape[1] - 1)
    return np.asarray(grey.ravel().take(rows * grey.shape[1] + columns), np.float32)


def _tones(grey: NDArray[np.uint8], axes: Axes) -> list[Floats]:
    """How grey varies on and beside each chain: print has calm paper on both sides."""
    tones = tones_at(grey, *axes.points(STATIONS, OFFSETS))
    inside = abs(OFFSETS) < 0.5
    level, unrest = tones.mean(axis=0), tones.std(axis=0)
    contrast = np.ptp(tones[:, inside], axis=(0, 1)) + 8
    ink = level[inside].mean(axis=0)
    light_paper = np.sign(level[~inside].mean(axis=0) - ink)
    ripple = abs(np.diff(tones, axis=0)).mean(axis=0)
    relative = [(level - ink) * light_paper, unrest, ripple]
    return [np.log(contrast), light_paper, *(np.clip(part / contrast, -2, 2) for part in relative)]
