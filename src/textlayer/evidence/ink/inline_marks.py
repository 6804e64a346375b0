"""Tell words from formulas and icons, by where their marks stand in a line of live text."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from textlayer.evidence.boxes import around_each
from textlayer.model.glyphs import Floats, Ints, Mask

# Lengths are in ems of the live text, and heights are above its baseline.
# Blobs that overlap by more than this are parts of one mark, and a space is wider than the second.
OVERLAP, SPACE = 0.08, 0.19
# An operator is narrower than an em dash, and has its middle between these heights.
OPERATOR_WIDTHS, AXIS = (0.45, 0.9), (0.2, 0.35)
# It has spaces around it and ink in under this share of its box, or it hangs above the second
# height. Then it is thicker than a dash, or wider than an en dash.
OPERATOR_INK, HANGING, DASH_HEIGHT, EN_DASH = 0.33, 0.07, 0.15, 0.58
# An index is taller than a quotation mark. It is raised, or else lowered: then it reaches higher
# than a comma, and less high than a letter.
INDEX_HEIGHT, RAISED, LOWERED, LOWERED_TOPS = 0.29, 0.28, -0.1, (0.2, 0.38)
# A bracket is this narrow, and reaches below the second height and above the third.
BRACKET_WIDTH, BRACKET_BOTTOM, BRACKET_TOP = 0.34, -0.14, 0.6
# An icon's longer side is over the first length, and under the second number of times its shorter.
ICON_SIDE, ICON_ASPECT = 0.7, 1.7
# A capital may be as large, but ends between these heights, and is lower than the second number.
ON_BASELINE, CAPITAL_TOP = (-0.06, 0.04), 0.8


@dataclass(frozen=True)
class Marks:
    """Columns with a row for each letter or sign, from the left. Its dots are part of it."""

    left: Floats
    right: Floats
    top: Floats
    bottom: Floats
    blobs: Ints
    ink_area: Floats

    @staticmethod
    def of(boxes: Floats, ink_areas: Floats) -> Marks:
        """From one blob or more, whose boxes have the baseline at y = 0."""
        order = np.argsort(boxes[:, 0])
        boxes = boxes[order]
        starts = np.minimum(boxes[:, 0] + OVERLAP, (boxes[:, 0] + boxes[:, 2]) / 2)
        first = np.flatnonzero(np.append(True, starts[1:] > np.maximum.accumulate(boxes[:-1, 2])))
        left, top, right, bottom = around_each(boxes, first).T
        blobs, ink = np.diff(first, append=len(boxes)), np.add.reduceat(ink_areas[order], first)
        return Marks(left, right, -top, -bottom, blobs, ink)

    def are_formula(self) -> bool:
        return bool((self._operators() | self._indices() | self._argument_brackets()).any())

    def are_icons(self) -> bool:
        """Whether most of their width is large, squarish marks that are no capitals."""
        width = self.right - self.left
        shorter, longer = np.sort([width, self.top - self.bottom], axis=0)
        capital = _between(self.bottom, ON_BASELINE) & (self.top < CAPITAL_TOP)
        icon = (longer > ICON_SIDE) & (longer < ICON_ASPECT * shorter) & ~capital
        return bool(width[icon].sum() > width[~icon].sum())

    def _operators(self) -> Mask:
        width, height = self.right - self.left, self.top - self.bottom
        sparse = self.ink_area < OPERATOR_INK * width * height
        spaced = _on_both_sides(self.left[1:] - self.right[:-1] > SPACE)
        hanging = (self.bottom > HANGING) & ((height > DASH_HEIGHT) | (width > EN_DASH))
        placed = _between(width, OPERATOR_WIDTHS) & _between(self.bottom + height / 2, AXIS)
        return np.asarray(placed & (hanging | (sparse & spaced)))

    def _indices(self) -> Mask:
        lowered = (self.bottom < LOWERED) & _between(self.top, LOWERED_TOPS)
        return (self.top - self.bottom > INDEX_HEIGHT) & ((self.bottom > RAISED) | lowered)

    def _argument_brackets(self) -> Mask:
        """As in f(x). In prose a bracket has a space or punctuation on one side."""
        tall = self.top - self.bottom > INDEX_HEIGHT
        tight = _on_both_sides((self.left[1:] - self.right[:-1] < SPACE) & tall[1:] & tall[:-1])
        slim = (self.right - self.left < BRACKET_WIDTH) & (self.blobs == 1)
        return np.asarray(tight & slim & (self.bottom < BRACKET_BOTTOM) & (self.top > BRACKET_TOP))


def _between(values: Floats, limits: tuple[float, float]) -> Mask:
    return (values > limits[0]) & (values < limits[1])


def _on_both_sides(gaps: Mask) -> Mask:
    """The marks whose gaps to the previous one and to the next one are both chosen."""
    return np.asarray(np.append(False, gaps) & np.append(gaps, False))
