"""Numpy helpers for rows that are grouped by a label, such as each glyph's word or line."""

import numpy as np

from textlayer.model.glyphs import Floats, Ints, Mask


def most_of(group: Ints, chosen: Mask) -> Mask:
    """For each row, whether more than half of its group is chosen."""
    most: Mask = (2 * np.bincount(group, chosen) > np.bincount(group))[group]
    return most


def share_of(group: Ints, chosen: Mask, among: Mask) -> Floats:
    """For each row, the share of its group that is chosen, counting only the rows in `among`."""
    shares: Floats = np.bincount(group, chosen & among) / np.bincount(group, among).clip(1)
    return shares[group]


def slices_of(chosen: Mask) -> list[slice]:
    """Each unbroken stretch of chosen rows."""
    edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).reshape(-1, 2)
    return [slice(start, stop) for start, stop in edges.tolist()]


def components(size: int, one: Ints, other: Ints) -> Ints:
    """For each of `size` nodes, the lowest node that the links `one`-`other` join it to."""
    label = np.arange(size)
    while len(one):
        np.minimum.at(label, np.maximum(one, other), np.minimum(one, other))
        while ((jumped := label.take(label)) != label).any():
            label = jumped
        one, other = label.take(one), label.take(other)
        apart = np.flatnonzero(one != other)
        one, other = one[apart], other[apart]
    return label


def expand(counts: Ints) -> tuple[Ints, Ints]:
    """Each index repeated by its count, and the repeats numbered: [2, 1] gives 0 0 1 and 0 1 0."""
    index = np.repeat(np.arange(len(counts)), counts)
    return index, np.arange(len(index)) - (np.cumsum(counts) - counts)[index]


def stable_order(labels: Ints) -> Ints:
    """A stable argsort of labels that are never negative. Numpy sorts narrow types by radix."""
    return labels.astype(np.min_scalar_type(labels.max(initial=0))).argsort(kind="stable")


def group_starts(labels: Ints) -> Ints:
    """Where each group of equal values starts, in sorted labels that are never negative."""
    return np.flatnonzero(labels != np.concatenate(([-1], labels[:-1])))
