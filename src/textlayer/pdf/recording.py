"""What a page draws, as the recorder writes it down: raw, and cheap to append to."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from textlayer.model.findings import Box

# Past these a page is a map or a chart, and a callback for each path would take seconds.
MAX_FILLS = 20_000
MAX_STROKES = 300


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
    fill_boxes: list[Any] = field(default_factory=list)
    fill_paints: list[float] = field(default_factory=list)
    """Complexity, colour, alpha, context and order, in turn."""
    image_matrices: list[Any] = field(default_factory=list)
    image_paints: list[float] = field(default_factory=list)
    """Width, height, stencil, alpha, context and order, in turn."""
    strokes: int = 0


def columns(values: list[float], count: int) -> NDArray[np.float64]:
    """Sorts values that were written down in turn into `count` columns."""
    return np.fromiter(values, np.float64, len(values)).reshape(-1, count).T
