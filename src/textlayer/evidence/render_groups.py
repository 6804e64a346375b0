"""Plans the renders for boxes that are scattered over a page."""

from collections.abc import Iterator

import numpy as np

from textlayer.evidence.boxes import areas
from textlayer.model.glyphs import Floats, Ints
from textlayer.model.page import Page

# What one more render costs, in pixels that take as long: by itself, and for each path it skips.
RENDER_PIXELS, PATH_PIXELS = 150_000, 20
MAX_RENDERS = 100


def render_groups(page: Page, boxes: Floats, scale: float) -> Iterator[Ints]:
    """The boxes' rows, in groups so far apart that it is quicker to render each by itself."""
    decoding = int(page.images.width @ page.images.height)  # each render may do it again
    overhead = (RENDER_PIXELS + PATH_PIXELS * page.path_count + decoding) / scale**2
    overhead = max(overhead, page.width * page.height / MAX_RENDERS)
    boxes = boxes.clip(0, (page.width, page.height) * 2)
    pending = [np.arange(len(boxes))] if len(boxes) else []
    while pending:
        rows = pending.pop()
        if halves := _split(boxes[rows], overhead):
            pending += [rows[half] for half in halves]
        else:
            yield rows


def _split(boxes: Floats, overhead: float) -> list[Ints]:
    """The two sides of the straight cut that saves most area. Empty if it saves too little."""
    limit = (boxes[:, 2:].max(axis=0) - boxes[:, :2].min(axis=0)).prod() - overhead
    halves: list[Ints] = []
    if len(boxes) > 1 and limit > 0:
        for axis in (0, 1):
            order = boxes[:, axis].argsort()
            ranked = boxes[order]
            both = _growing_areas(ranked[:-1]) + _growing_areas(ranked[:0:-1])[::-1]
            if both[cut := both.argmin()] < limit:
                limit, halves = both[cut], [order[: cut + 1], order[cut + 1 :]]
    return halves


def _growing_areas(boxes: Floats) -> Floats:
    """The area around the first box, around the first two, and so on."""
    corners = np.minimum.accumulate(boxes[:, :2]), np.maximum.accumulate(boxes[:, 2:])
    return areas(np.hstack(corners))
