"""What a page draws, as the recorder writes it down: raw, and cheap to append to."""

import struct
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

# A painted path is a row of bytes: its bounds, its matrix, and these.
pack_paint = struct.Struct("5i2f").pack
PATH = np.dtype(
    [("box", "f4", 4), ("matrix", "f4", 4), ("shift", "f4", 2)]
    + [(name, "i4") for name in ("commands", "coordinates", "color", "context", "order")]
    + [(name, "f4") for name in ("alpha", "pen")]
)
# A context is a row of floats: the clip's box, alpha, and whether it is masked, and odd in shape.
pack_context = struct.Struct("3f").pack
ALPHA, MASKED, ODD_SHAPE, CONTEXT_FIELDS = 4, 5, 6, 7


@dataclass(slots=True)
class Recording:
    contexts: bytearray = field(default_factory=bytearray)
    items: list[bytes] = field(default_factory=list)
    spans: list[bytes] = field(default_factory=list)
    span_matrices: list[Any] = field(default_factory=list)
    span_paints: list[float] = field(default_factory=list)
    """Paint, colour, alpha, context and order, in turn."""
    fonts: dict[int, Any] = field(default_factory=dict)
    """By address. None stands for one that was known before."""
    actual_texts: list[tuple[int, int, str]] = field(default_factory=list)
    """First span, span after the last, and text."""
    graphic_texts: list[tuple[range, str]] = field(default_factory=list)
    """ActualText for no glyphs: the places in the painting order that it stands for, and text."""
    fills: bytearray = field(default_factory=bytearray)
    strokes: bytearray = field(default_factory=bytearray)
    """Rows of PATH."""
    images: dict[int, Any] = field(default_factory=dict)
    """By address."""
    image_addresses: list[int] = field(default_factory=list)
    image_matrices: list[Any] = field(default_factory=list)
    image_paints: list[float] = field(default_factory=list)
    """Width, height, stencil, alpha, context and order, in turn."""
    has_shading: bool = False
    part_ends: list[int] = field(default_factory=list)
    """The last place in the painting order of each part of the page."""


def columns(values: list[float], count: int) -> NDArray[np.float64]:
    """Sorts values that were written down in turn into `count` columns."""
    return np.fromiter(values, np.float64, len(values)).reshape(-1, count).T
