"""Chain blobs of like size that follow each other in one direction: would-be lines of text."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from textlayer.evidence.groups import components, expand, group_starts, stable_order
from textlayer.model.glyphs import Floats, Ints

# Heights in pixels between which a blob can be a letter.
MIN_HEIGHT, MAX_HEIGHT = 2.5, 220
# A blob this many times taller than wide is a piece of a table's rule.
RULE_ASPECT = 13
# Neighbours in a line, in heights of the taller: a typewriter's space is the widest gap,
# and a small letter beside a bracket the greatest difference.
MAX_GAP, MIN_HEIGHT_RATIO = 1.6, 0.38
# The share of the shorter neighbour's height that lies beside the taller.
MIN_OVERLAP = 0.6
# Length over height of the shortest chain worth judging: about two letters.
MIN_ASPECT = 1.15
# A chain whose members are this many times as wide as itself, together, has run into the next line.
TANGLED = 1.2
# There, neighbours' middles lie within this many of the chain's mean heights, and none is taller
# than the second.
MAX_TANGLED_STEP, MAX_TANGLED_HEIGHT = 0.4, 1.6
# Neighbours are looked for along scan lines this many pixels apart.
SCAN_STEP = 2


@dataclass(frozen=True)
class Chains:
    """`blobs` lists each chain's members in order, from `first`; `boxes` are those members'."""

    angle: float
    blobs: Ints
    boxes: Floats
    first: Ints
    size: Ints

    def total(self, values: np.typing.ArrayLike) -> Floats:
        """The sum of a value over each chain's members."""
        return np.add.reduceat(np.asarray(values, np.float32), self.first)

    def spread(self, values: Floats) -> Floats:
        """A value of each chain, repeated for each of its members."""
        return values.repeat(self.size)


def find_chains(boxes: Floats, free: Ints, angle: float) -> Chains:
    """Chain the blobs numbered in `free`, given the boxes of all blobs on axes at `angle`."""
    width, height = boxes[2:, free] - boxes[:2, free]
    free = free[(height >= MIN_HEIGHT) & (height <= MAX_HEIGHT) & (height < RULE_ASPECT * width)]
    free = free[np.argsort(boxes[0, free], kind="stable")]
    boxes = boxes[:, free]
    label = _untangled(boxes, *_neighbours(boxes))
    order = stable_order(label)
    free, boxes, first = free[order], boxes[:, order], group_starts(label[order])

    size = np.diff(first, append=len(free))
    length = np.maximum.reduceat(boxes[2], first) - boxes[0, first]
    long = length * size >= MIN_ASPECT * np.add.reduceat(boxes[3] - boxes[1], first)
    member, size = long.repeat(size), size[long]
    return Chains(angle, free[member], boxes[:, member], np.cumsum(size) - size, size)


def _untangled(boxes: Floats, left: Ints, right: Ints) -> Ints:
    """Each box's chain. Where lines are set close, the links that lead between them are cut."""
    start, top, end, bottom = boxes
    label = components(len(start), left, right)
    reach = end.copy()
    np.maximum.at(reach, label, end)
    widths = np.bincount(label, end - start, len(label))
    tangled = (widths > TANGLED * (reach - start))[label[left]]
    if not tangled.any():
        return label
    height, middle = bottom - top, (top + bottom) / 2
    usual = np.bincount(label, height * (end - start))[label[left]] / widths[label[left]]
    astray = abs(middle[left] - middle[right]) > MAX_TANGLED_STEP * usual
    astray |= np.maximum(height[left], height[right]) > MAX_TANGLED_HEIGHT * usual
    kept = ~(tangled & astray)
    return components(len(start), left[kept], right[kept])


def _neighbours(boxes: Floats) -> tuple[Ints, Ints]:
    """Pairs of boxes, which are sorted by their start, that could be next letters in a line."""
    start, top, end, bottom = boxes
    first_scan = np.ceil(top / SCAN_STEP).astype(np.intp)
    box, nth = expand(np.ceil(bottom / SCAN_STEP).astype(np.intp) - first_scan)
    scan = (first_scan[box] + nth).astype(np.int16)
    order = np.argsort(scan, kind="stable")
    box, scan = box[order], scan[order]
    same_scan = scan[1:] == scan[:-1]
    left, right = box[:-1][same_scan], box[1:][same_scan]

    height = bottom - top
    taller = np.maximum(height[left], height[right])
    shorter = np.minimum(height[left], height[right])
    overlap = np.minimum(bottom[left], bottom[right]) - np.maximum(top[left], top[right])
    linked = (
        (start[right] - end[left] <= MAX_GAP * taller)
        & (shorter >= MIN_HEIGHT_RATIO * taller)
        & (overlap >= MIN_OVERLAP * shorter)
    )
    return left[linked], right[linked]
