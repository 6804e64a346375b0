"""The networks that know a line of text and count its words. tools/training/pictures fits them."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np

from textlayer.evidence.ink.spaces import SPACE_TESTS
from textlayer.evidence.network import Network
from textlayer.model.glyphs import Floats

# Bounds the counts for marks unlike anything in training: no print is denser than e**1.5.
MAX_LOG_DENSITY = 1.5


@cache
def network(name: str) -> Network:
    return Network(weights_file(name))


def weights_file(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.npz")


def text_odds(features: Floats) -> Floats:
    """For each chain, the log odds that it is text."""
    return network("is_text")(features)[:, 0]


def densities(spaces: Floats, features: Floats, aspect: Floats) -> tuple[Floats, Floats]:
    """Each line's letters and words, for each of its heights along it."""
    terms = count_terms(network("counts")(in_context(spaces, features, aspect)), spaces)
    return terms[:, 0], terms[:, 1:].sum(axis=1)


def count_terms(output: Floats, spaces: Floats) -> Floats:
    """Letters; words by length alone, for print that shows no spaces; and words by each test."""
    terms: Floats = np.exp(np.minimum(output, MAX_LOG_DENSITY))
    terms[:, 2:] *= np.exp(spaces) / len(SPACE_TESTS)
    return terms


def in_context(spaces: Floats, features: Floats, aspect: Floats) -> Floats:
    """Each line's features beside the mean of all lines', which shows script and face better."""
    own = np.hstack([spaces, features])
    return np.hstack([own, np.broadcast_to(aspect @ own / aspect.sum(), own.shape)])
