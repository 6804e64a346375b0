"""The three quantised networks that tools/training/shapes fits."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from textlayer.evidence.network import Network
from textlayer.evidence.shapes.features import features
from textlayer.model.bitmap import Bitmap
from textlayer.model.glyphs import Floats

# A doubtful glyph is read several times, and a reference glyph for every font that says it.
MOST_REMEMBERED = 4000  # points of one network; about 5 MB


class GlyphNetwork(Network):
    """From a bitmap to a point. Alike shapes get near points."""

    def __init__(self, name: str) -> None:
        super().__init__(Path(__file__).with_name(f"{name}.npz"))
        self._known: dict[Bitmap, Floats] = {}

    def points(self, bitmaps: Sequence[Bitmap]) -> Floats:
        if len(self._known) > MOST_REMEMBERED:
            self._known.clear()
        if new := [bitmap for bitmap in dict.fromkeys(bitmaps) if bitmap not in self._known]:
            self._known.update(zip(new, self(features(new)), strict=True))
        return np.array([self._known[bitmap] for bitmap in bitmaps])


class Reader(GlyphNetwork):
    """Names a shape. A score is close to the natural logarithm of a probability."""

    def __init__(self, name: str = "reader") -> None:
        super().__init__(name)
        self.shapes = self.arrays["shapes"].tobytes().decode().split("\n")
        self.index = {shape: index for index, shape in enumerate(self.shapes)}
        self._weights = self.arrays["shape_weights"].astype(np.float32)
        self._scale, self._bias = self.arrays["shape_scales"]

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


class ClusterReader(Reader):
    """Finds the letters and signs in a glyph of a shaped script, such as a conjunct.

    A score is the log odds that one part is there. Each script's parts follow its name, whose own
    score is for a glyph of some other script.
    """

    def __init__(self) -> None:
        super().__init__("clusters")
        starts = [index for index, shape in enumerate(self.shapes) if len(shape) > 1]
        self._blocks = {self.shapes[a]: slice(a, b) for a, b in pairwise([*starts, None])}
        self.parts = {script: self.shapes[block] for script, block in self._blocks.items()}
        self.script_of = {part: script for script, own in self.parts.items() for part in own}

    def part_scores(self, bitmaps: Sequence[Bitmap], script: str) -> Floats:
        """A row for each bitmap, with a score for each of `parts[script]`."""
        block, points = self._blocks[script], np.maximum(self.points(bitmaps), 0)
        scores: Floats = points @ self._weights[block].T * self._scale[block] + self._bias[block]
        return scores


class Matcher(GlyphNetwork):
    """Says whether two glyphs are the same character, in scripts too large to name."""

    def __init__(self) -> None:
        super().__init__("matcher")

    def likeness(self, glyphs: Sequence[Bitmap], references: Sequence[Bitmap]) -> list[float]:
        """The cosine of each pair: near 1 for one character, near 0 for unrelated ones."""
        points = self.points([*glyphs, *references])
        ours, theirs = points[: len(glyphs)], points[len(glyphs) :]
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
cluster_reader = cache(ClusterReader)
