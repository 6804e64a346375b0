"""Runs the small dense networks that tools/training fits."""

from pathlib import Path

import numpy as np

from textlayer.model.glyphs import Floats

LARGEST_VALUE = 255  # between the layers of a quantised network


class Network:
    """Dense layers with ReLU between them, from an .npz file.

    Layer N is `weightsN` (inputs by outputs) and `scalesN` (a row of factors, and one of biases).
    Whole-number weights make it a quantised network: its values stay whole and small, so float32
    sums them exactly, and a row's result is the same on every processor and in every batch.
    """

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self.arrays = dict(stored)
        self._quantised = self.arrays["weights0"].dtype.kind == "i"
        self._layers = [
            (weights.astype(np.float32), *self.arrays[key.replace("weights", "scales")])
            for key, weights in self.arrays.items()
            if key.startswith("weights")
        ]

    def __call__(self, values: Floats) -> Floats:
        """A row of outputs for each row of inputs."""
        for depth, (weights, scale, bias) in enumerate(self._layers):
            values = (np.maximum(values, 0, out=values) if depth else values) @ weights
            values *= scale
            values += bias
            if self._quantised:
                np.rint(values, out=values)
                np.minimum(values, LARGEST_VALUE, out=values)
        return np.maximum(values, -LARGEST_VALUE, out=values) if self._quantised else values
