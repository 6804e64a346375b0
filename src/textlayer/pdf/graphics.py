"""Turns the recorder's raw images and fills into columns."""

import numpy as np

from textlayer.model.glyphs import Floats
from textlayer.model.page import Drawings, Images
from textlayer.pdf.recording import MAX_FILLS, Recording, columns

_NO_INTS, _NO_FLOATS = np.empty(0, np.intp), np.empty(0, np.float32)
_NO_IMAGES = Images(
    _NO_FLOATS.reshape(0, 4), _NO_INTS, _NO_INTS, _NO_INTS > 0, _NO_FLOATS, _NO_INTS
)


def read_images(recording: Recording, contexts: Floats) -> Images:
    """`contexts` has rows of clip box and alpha."""
    if not recording.image_matrices:
        return _NO_IMAGES
    paints = columns(recording.image_paints, 6)
    width, height, stencil, _, context, order = paints.astype(np.intp)
    matrix = np.frombuffer(b"".join(recording.image_matrices), np.float32).reshape(-1, 3, 2)
    edges, origin = matrix[:, :2], matrix[:, 2:]
    reach = np.stack((np.minimum(edges, 0).sum(axis=1), np.maximum(edges, 0).sum(axis=1)), axis=1)
    within = contexts[context]
    alpha = (paints[3] * within[:, 4]).astype(np.float32)
    return Images(_clipped(origin + reach, within), width, height, stencil > 0, alpha, order)


def read_drawings(recording: Recording, contexts: Floats) -> Drawings:
    paints = columns(recording.fill_paints, 5)
    complexity, color, _, context, order = paints.astype(np.intp)
    corners = np.frombuffer(b"".join(recording.fill_boxes), np.float32).reshape(-1, 2, 2)
    within = contexts[context]
    return Drawings(
        box=_clipped(corners, within),
        color=color,
        alpha=(paints[2] * within[:, 4]).astype(np.float32),
        order=order,
        complexity=complexity,
        truncated=len(order) >= MAX_FILLS,
        strokes=recording.strokes,
    )


def _clipped(corners: Floats, within: Floats) -> Floats:
    boxes: Floats = np.fmin(np.fmax(corners, within[:, None, :2]), within[:, None, 2:4])
    return boxes.reshape(-1, 4)
