"""What a page draws, as the recorder writes it down: raw, and cheap to append to."""

import struct
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from textlayer.model.findings import Box

# A painted path is a row of bytes: its bounds, its matrix, and these.
pack_paint = struct.Struct("iiiiff").pack
PATH = np.dtype(
    [("box", "f4", (2, 2)), ("matrix", "f4", 4), ("shift", "f4", 2)]
    + [(name, "i4") for name in ("complexity", "color", "context", "order")]
    + [(name, "f4") for name in ("alpha", "pen")]
)


class Context(NamedTuple):
    """What the enclosing clips, groups and patterns do to anything drawn."""

    clip: Box
    alpha: float
    in_pattern: bool = False
    clip_complexity: int = 0
    veiled: bool = False


@dataclass(slots=True)
class Recording:
    contexts: list[Context]
    items: list[bytes] = field(default_factory=list)
    spans: list[bytes] = field(default_factory=list)
    span_matrices: list[Any] = field(default_factory=list)
    span_paints: list[float] = field(default_factory=list)
    """Paint, colour, alpha, context and order, in turn."""
    fonts: dict[int, Any] = field(default_factory=dict)
    """By address. None stands for one that was known before."""
    actual_texts: list[tuple[int, int, str]] = field(default_factory=list)
    """First span, span after the last, and text."""
    fills: bytearray = field(default_factory=bytearray)
    strokes: bytearray = field(default_factory=bytearray)
    """Rows of PATH."""
    image_matrices: list[Any] = field(default_factory=list)
    image_paints: list[float] = field(default_factory=list)
    """Width, height, stencil, alpha, context and order, in turn."""
    part_ends: list[int] = field(default_factory=list)
    """The last place in the painting order of each part of the page."""


def columns(values: list[float], count: int) -> NDArray[np.float64]:
    """Sorts values that were written down in turn into `count` columns."""
    return np.fromiter(values, np.float64, len(values)).reshape(-1, count).T
