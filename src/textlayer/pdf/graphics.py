"""Turns the recorder's raw images and paths into columns."""

import numpy as np

from textlayer.model.glyphs import Floats
from textlayer.model.page import Images, Paths
from textlayer.pdf.recording import PATH, Recording, columns

_NO_INTS, _NO_FLOATS = np.empty(0, np.intp), np.empty(0, np.float32)
_NO_IMAGES = Images(
    _NO_FLOATS.reshape(0, 4), _NO_INTS, _NO_INTS, _NO_INTS > 0, _NO_FLOATS, _NO_INTS
)
_NO_PATHS = Paths(_NO_FLOATS.reshape(0, 4), _NO_INTS, _NO_FLOATS, _NO_INTS, _NO_INTS, _NO_FLOATS)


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
    within = contexts[paths["context"]]
    return Paths(
        box=_clipped(corners, within),
        color=paths["color"].astype(np.intp),
        alpha=paths["alpha"] * within[:, 4],
        order=paths["order"].astype(np.intp),
        complexity=paths["complexity"].astype(np.intp),
        pen=pen,
    )


def _clipped(corners: Floats, within: Floats) -> Floats:
    boxes: Floats = np.fmin(np.fmax(corners, within[:, None, :2]), within[:, None, 2:4])
    return boxes.reshape(-1, 4)
