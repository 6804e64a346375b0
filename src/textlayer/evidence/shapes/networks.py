"""Runs the two small networks that tools/glyph_shapes trains.

Weights and values are whole numbers small enough for float32 to sum exactly. So a glyph's result
is the same on every processor, whichever other glyphs share its batch.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from textlayer.evidence.shapes.features import features
from textlayer.model.bitmap import Bitmap
from textlayer.model.glyphs import Floats


class Network:
    """Dense layers from a bitmap to a point. Alike shapes get near points."""

    def __init__(self, name: str) -> None:
        with np.load(Path(__file__).with_name(f"{name}.npz")) as stored:
            self._arrays = dict(stored)
        self._layers = [
            (weights.astype(np.float32), *self._arrays[key.replace("weights", "scales")])
            for key, weights in self._arrays.items()
            if key.startswith("weights")
        ]

    def points(self, bitmaps: Sequence[Bitmap]) -> Floats:
        values = features(bitmaps)
        for depth, (weights, scale, bias) in enumerate(self._layers, 1):
            values = values @ weights
            values *= scale
            values += bias
            np.rint(values, out=values)
            np.minimum(values, 255, out=values)
            np.maximum(values, 0 if depth < len(self._layers) else -255, out=values)
        return values


class Reader(Network):
    """Names a shape. A score is close to the natural logarithm of a probability."""

    def __init__(self) -> None:
        super().__init__("reader")
        self.shapes = self._arrays["shapes"].tobytes().decode().split("\n")
        self.index = {shape: index for index, shape in enumerate(self.shapes)}
        self._weights = self._arrays["shape_weights"].astype(np.float32)
        self._scale, self._bias = self._arrays["shape_scales"]

    def scores(self, points: Floats) -> Floats:
        """A row for each point, with a score for every shape."""
        scores: Floats = points @ self._weights.T * self._scale + self._bias
        return scores

    def score_of(self, points: Floats, shapes: list[int]) -> Floats:
        """One shape's score for each point, at a fraction of the cost of them all."""
        chosen = np.array(shapes)
        scores: Floats = np.vecdot(points, self._weights[chosen]) * self._scale[chosen]
        scores += self._bias[chosen]
        return scores


class Matcher(Network):
    """Says whether two glyphs are the same character, in scripts too large to name."""

    def __init__(self) -> None:
        super().__init__("matcher")

    def likeness(self, glyphs: Sequence[Bitmap], references: Sequence[Bitmap]) -> list[float]:
        """The cosine of each pair: near 1 for one character, near 0 for unrelated ones."""
        ours, theirs = np.split(self.points([*glyphs, *references]), 2)
        lengths = np.sqrt(np.vecdot(ours, ours) * np.vecdot(theirs, theirs))
        cosines: list[float] = (np.vecdot(ours, theirs) / np.maximum(lengths, 1)).tolist()
        return cosines

    def table(self, glyphs: Sequence[Bitmap], references: Sequence[Bitmap]) -> Floats:
        """The cosine of every glyph with every reference."""
        ours, theirs = self.points(glyphs), self.points(references)
        lengths = np.sqrt(np.outer(np.vecdot(ours, ours), np.vecdot(theirs, theirs)))
        cosines: Floats = ours @ theirs.T / np.maximum(lengths, 1)
        return cosines


reader = cache(Reader)
matcher = cache(Matcher)
