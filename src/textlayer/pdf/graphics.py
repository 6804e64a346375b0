"""Turns the recorder's raw images and paths into columns."""

import numpy as np

from textlayer.model.findings import Box
from textlayer.model.glyphs import Floats, Mask
from textlayer.model.page import Images, Paths
from textlayer.pdf.recording import CONTEXT_FIELDS, PATH, Recording, columns

_NO_INTS, _NO_FLOATS = np.empty(0, np.intp), np.empty(0, np.float32)
_NO_BOXES = _NO_FLOATS.reshape(0, 4)
_NO_IMAGES = Images(
    _NO_BOXES, _NO_FLOATS.reshape(0, 6), _NO_INTS, _NO_INTS, _NO_INTS > 0, _NO_FLOATS, _NO_INTS
)
_NO_PATHS = Paths(_NO_BOXES, _NO_INTS, _NO_FLOATS, _NO_INTS, _NO_INTS, _NO_INTS > 0, _NO_FLOATS)


def read_contexts(recording: Recording, page: Box) -> Floats:
    """Rows of the clip's box within the page, alpha, veil, and whether the clip is odd in shape."""
    contexts = np.frombuffer(recording.contexts, np.float32).reshape(-1, CONTEXT_FIELDS)
    low, high = contexts[:, :2], contexts[:, 2:4]
    np.fmin(np.fmax(low, page[:2]), page[2:], out=low)
    np.fmax(np.fmin(high, page[2:]), low, out=high)
    return contexts


def read_odd_clips(recording: Recording, contexts: Floats) -> Mask:
    odd = contexts[:, 6] > 0
    if not odd.any():
        return np.zeros(len(recording.spans), np.bool_)
    return odd[np.array(recording.span_paints[3::5], np.intp)]


def read_images(recording: Recording, contexts: Floats) -> Images:
    if not recording.image_matrices:
        return _NO_IMAGES
    paints = columns(recording.image_paints, 6)
    width, height, stencil, _, context, order = paints.astype(np.intp)
    matrix = np.frombuffer(b"".join(recording.image_matrices), np.float32).reshape(-1, 3, 2)
    edges, origin = matrix[:, :2], matrix[:, 2:]
    reach = np.stack((np.minimum(edges, 0).sum(axis=1), np.maximum(edges, 0).sum(axis=1)), axis=1)
    within = contexts[context]
    alpha = (paints[3] * within[:, 4]).astype(np.float32)
    box = _clipped(origin + reach, within)
    return Images(box, matrix.reshape(-1, 6), width, height, stencil > 0, alpha, order)


def read_paths(rows: bytearray, contexts: Floats) -> Paths:
    if not rows:
        return _NO_PATHS
    paths = np.frombuffer(rows, PATH)
    corners, pen = paths["box"], paths["pen"].copy()
    if pen.any():
        a, b, c, d = paths["matrix"].T
        reach = np.stack((np.hypot(a, c), np.hypot(b, d)), axis=1) * abs(pen[:, None] / 2)
        corners = corners + np.stack((-reach, reach), axis=1)
        pen = 2 * reach.max(axis=1)
    within, points = contexts[paths["context"]], paths["coordinates"].astype(np.intp) // 2
    # MuPDF keeps a rectangle as one command with two points, and a line as two commands.
    is_box = np.where(paths["commands"] == 1, points == 2, (paths["commands"] > 3) & (points <= 5))
    return Paths(
        box=_clipped(corners, within),
        color=paths["color"].astype(np.intp),
        alpha=paths["alpha"] * within[:, 4],
        order=paths["order"].astype(np.intp),
        complexity=points,
        is_box=is_box & (within[:, 6] == 0),
        pen=pen,
    )


def _clipped(corners: Floats, within: Floats) -> Floats:
    boxes: Floats = np.fmin(np.fmax(corners, within[:, None, :2]), within[:, None, 2:4])
    return boxes.reshape(-1, 4)
