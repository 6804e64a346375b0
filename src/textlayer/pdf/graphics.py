"""Turns the recorder's raw images and paths into columns."""

import numpy as np

from textlayer.model.findings import Box
from textlayer.model.glyphs import Floats
from textlayer.model.page import Images, Paths
from textlayer.pdf.recording import ALPHA, CONTEXT_FIELDS, ODD_SHAPE, PATH, Recording, columns

_NO_INTS, _NO_FLOATS = np.empty(0, np.intp), np.empty(0, np.float32)
_NO_BOXES = _NO_FLOATS.reshape(0, 4)
_NO_IMAGES = Images(
    _NO_BOXES, _NO_FLOATS.reshape(0, 6), _NO_INTS, _NO_INTS, _NO_INTS > 0, _NO_FLOATS, _NO_INTS
)
_NO_PATHS = Paths(_NO_BOXES, _NO_INTS, _NO_FLOATS, _NO_INTS, _NO_INTS, _NO_INTS > 0, _NO_FLOATS)


def read_contexts(recording: Recording, page: Box) -> Floats:
    """The recording's contexts, with each clip's box cut to the page."""
    contexts = np.frombuffer(recording.contexts, np.float32).reshape(-1, CONTEXT_FIELDS)
    for axis in (0, 1):
        low, high = contexts[:, axis], contexts[:, axis + 2]
        np.fmin(np.fmax(low, page[axis]), page[axis + 2], out=low)
        np.fmax(np.fmin(high, page[axis + 2]), low, out=high)
    return contexts


def read_images(recording: Recording, contexts: Floats) -> Images:
    if not recording.image_matrices:
        return _NO_IMAGES
    paints = columns(recording.image_paints, 6)
    width, height, stencil, _, context, order = paints.astype(np.intp)
    matrix = np.frombuffer(b"".join(recording.image_matrices), np.float32).reshape(-1, 3, 2)
    edges, origin = matrix[:, :2], matrix[:, 2:]
    reach = np.stack((np.minimum(edges, 0).sum(axis=1), np.maximum(edges, 0).sum(axis=1)), axis=1)
    within = contexts[context]
    alpha = (paints[3] * within[:, ALPHA]).astype(np.float32)
    box = _clipped((origin + reach).reshape(-1, 4), within)
    return Images(box, matrix.reshape(-1, 6), width, height, stencil > 0, alpha, order)


def read_paths(rows: bytearray, contexts: Floats) -> Paths:
    if not rows:
        return _NO_PATHS
    paths = np.frombuffer(rows, PATH)
    corners, pen = paths["box"], paths["pen"].copy()
    if pen.any():
        a, b, c, d = paths["matrix"].T
        across, down = np.hypot(a, c) * abs(pen / 2), np.hypot(b, d) * abs(pen / 2)
        corners = corners + np.array((-across, -down, across, down)).T
        pen = 2 * np.maximum(across, down)
    within = contexts.take(paths["context"], axis=0)
    points = paths["coordinates"].astype(np.intp) >> 1
    # MuPDF keeps a rectangle as one command with two points, and a line as two commands.
    is_box = np.where(paths["commands"] == 1, points == 2, (paths["commands"] > 3) & (points <= 5))
    return Paths(
        box=_clipped(corners, within),
        color=paths["color"].astype(np.intp),
        alpha=paths["alpha"] * within[:, ALPHA],
        order=paths["order"].astype(np.intp),
        complexity=points,
        is_box=is_box & (within[:, ODD_SHAPE] == 0),
        pen=pen,
    )


def _clipped(boxes: Floats, within: Floats) -> Floats:
    """Each edge's column is contiguous, since most work on boxes goes edge by edge."""
    clips = within.T[:4].copy()
    edges: Floats = np.fmin(np.fmax(boxes.T.copy().reshape(2, 2, -1), clips[:2]), clips[2:])
    return edges.reshape(4, -1).T
