"""Connected patches of ink, found from the runs of ink in each row of pixels."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from textlayer.evidence.groups import components, expand, group_starts, stable_order
from textlayer.evidence.ink.mask import row_runs
from textlayer.model.glyphs import Floats, Ints, Mask

# A longer run is a rule or an underline. Leaving it out frees the letters that touch it.
MAX_STROKE_PIXELS = 56
# Smaller patches are specks, dots and commas, which say nothing of where a line runs.
MIN_BLOB_PIXELS = 5


@dataclass(frozen=True)
class Blobs:
    """Letters, run-together words and other marks. Runs are sorted by the blob they belong to."""

    run_y: Floats
    run_x0: Floats
    run_x1: Floats
    first_run: Ints
    area: Floats
    upright_edges: Floats
    level_edges: Floats

    def __len__(self) -> int:
        return len(self.area)

    def boxes(self, angle: float) -> Floats:
        """Rows of start, top, end and bottom, on axes turned clockwise by `angle` radians."""
        cos, sin = np.float32(np.cos(angle)), np.float32(np.sin(angle))
        middle = (self.run_x0 + self.run_x1) / 2
        reach = (self.run_x1 - self.run_x0 - 1) / 2
        y = self.run_y + 0.5
        along, along_reach = middle * cos + y * sin, reach * abs(cos) + 0.5
        across, across_reach = y * cos - middle * sin, reach * abs(sin) + 0.5
        return np.stack(
            [
                np.minimum.reduceat(along - along_reach, self.first_run),
                np.minimum.reduceat(across - across_reach, self.first_run),
                np.maximum.reduceat(along + along_reach, self.first_run),
                np.maximum.reduceat(across + across_reach, self.first_run),
            ]
        )


def find_blobs(mask: Mask) -> Blobs:
    """The 8-connected patches of a mask, less its specks and long level rules."""
    start, end, stride = row_runs(mask)
    stroke = end - start <= MAX_STROKE_PIXELS
    start, end = start[stroke], end[stroke]

    # Each run touches a range of the runs in the next row.
    first = np.searchsorted(end, start + stride)
    count = np.searchsorted(start, end + stride, side="right") - first
    upper, nth = expand(count)
    lower = first[upper] + nth
    label = components(len(start), upper, lower)

    area = np.bincount(label, end - start, len(label))
    shared = np.minimum(end[upper] + stride, end[lower])
    shared -= np.maximum(start[upper] + stride, start[lower])
    inside = np.bincount(label[upper], shared, len(label))
    kept = np.flatnonzero(area[label] >= MIN_BLOB_PIXELS)
    kept = kept[stable_order(label[kept])]
    first_run = group_starts(label[kept])
    root = label[kept[first_run]]
    y, x0 = np.divmod(start[kept], stride)
    return Blobs(
        run_y=y.astype(np.float32),
        run_x0=x0.astype(np.float32),
        run_x1=(x0 + end[kept] - start[kept]).astype(np.float32),
        first_run=first_run,
        area=area[root].astype(np.float32),
        upright_edges=np.diff(first_run, append=len(kept)).astype(np.float32),
        level_edges=(area - inside)[root].astype(np.float32),
    )
