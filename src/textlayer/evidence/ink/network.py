"""A small neural network that reads a chain's traits. benchmarks/pictured_text/train.py fits it."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np

from textlayer.evidence.ink.blobs import Floats

WEIGHTS = Path(__file__).with_name("network.npy")
HIDDEN = (64, 32)
OUTPUTS = 3
# Bounds the counts for marks unlike anything in training: no print is denser than e**1.5.
MAX_LOG_DENSITY = 1.5


def judge(traits: Floats) -> tuple[Floats, Floats, Floats]:
    """For each chain: the chance that it is text, and letters and words per height of length."""
    signal = traits
    for depth, layer in enumerate(_layers(traits.shape[1])):
        signal = (np.maximum(signal, 0) if depth else signal) @ layer[:-1] + layer[-1]
    letters, words = np.exp(np.minimum(signal[:, 1:].T, MAX_LOG_DENSITY))
    return (1 + np.tanh(signal[:, 0] / 2)) / 2, letters, words


@cache
def _layers(inputs: int) -> list[Floats]:
    """Each layer's weights, with its biases as the last row."""
    shapes = [(a + 1, b) for a, b in zip((inputs, *HIDDEN), (*HIDDEN, OUTPUTS), strict=True)]
    parts = np.split(np.load(WEIGHTS), np.cumsum([a * b for a, b in shapes])[:-1])
    return [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]
