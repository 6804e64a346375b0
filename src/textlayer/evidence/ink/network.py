"""Two small neural networks on chains' traits. benchmarks/pictured_text/train.py fits them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from textlayer.evidence.ink.spaces import SPACE_TESTS
from textlayer.model.glyphs import Floats

# Bounds the counts for marks unlike anything in training: no print is denser than e**1.5.
MAX_LOG_DENSITY = 1.5


@dataclass(frozen=True)
class Network:
    weights: Path
    """One flat array: each layer's weights in turn, with its biases as the last row."""
    sizes: tuple[int, ...]
    """Of the layers after the input."""

    def __call__(self, signal: Floats) -> Floats:
        for depth, layer in enumerate(_layers(self, signal.shape[1])):
            signal = (np.maximum(signal, 0) if depth else signal) @ layer[:-1] + layer[-1]
        return signal


IS_TEXT = Network(Path(__file__).with_name("is_text.npy"), (96, 32, 1))
COUNTS = Network(Path(__file__).with_name("counts.npy"), (64, 32, 2 + len(SPACE_TESTS)))


def text_odds(traits: Floats) -> Floats:
    """For each chain, the log odds that it is text."""
    return IS_TEXT(traits)[:, 0]


def densities(spaces: Floats, traits: Floats, aspect: Floats) -> tuple[Floats, Floats]:
    """Each line's letters and words, for each of its heights along it."""
    terms = count_terms(COUNTS(in_context(spaces, traits, aspect)), spaces)
    return terms[:, 0], terms[:, 1:].sum(axis=1)


def count_terms(output: Floats, spaces: Floats) -> Floats:
    """Letters; words by length alone, for print that shows no spaces; and words by each test."""
    terms: Floats = np.exp(np.minimum(output, MAX_LOG_DENSITY))
    terms[:, 2:] *= np.exp(spaces) / len(SPACE_TESTS)
    return terms


def in_context(spaces: Floats, traits: Floats, aspect: Floats) -> Floats:
    """Each line's traits beside the mean of all lines', which shows script and face better."""
    own = np.hstack([spaces, traits])
    return np.hstack([own, np.broadcast_to(aspect @ own / aspect.sum(), own.shape)])


@cache
def _layers(network: Network, inputs: int) -> list[Floats]:
    shapes = [(rows + 1, columns) for rows, columns in pairwise((inputs, *network.sizes))]
    parts = np.split(np.load(network.weights), np.cumsum([a * b for a, b in shapes])[:-1])
    return [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]
