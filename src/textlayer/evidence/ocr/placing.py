"""Where an OCR layer lies: off its picture, or on top of other text."""

import numpy as np

from textlayer.evidence.ink.grid import Grid
from textlayer.evidence.ink.look import Look
from textlayer.evidence.ocr.sample import Sample
from textlayer.evidence.text import words
from textlayer.model.glyphs import Floats
from textlayer.model.page import Page

# Layer and ink are compared on about this many squares, which still show the gaps between words.
SQUARES = 160_000
# Ems from a word's middle within which another glyph is on the same line.
SAME_LINE = 0.3
# A word is doubled where other glyphs number this share of its own. A watermark has fewer.
OTHER_GLYPHS = 0.6


def best_shift(boxes: Floats, look: Look) -> tuple[float, float]:
    """The move, in points, that puts most of these glyphs on ink."""
    cell = max(1, round((look.mask.size / SQUARES) ** 0.5))
    grid = Grid(look.raster, cell)
    middles, reach = (boxes[:, :2] + boxes[:, 2:]) / 2, (boxes[:, 2:] - boxes[:, :2]) / 4
    claimed = grid.cover(np.hstack((middles - reach, middles + reach)))
    height, width = look.mask.shape
    padded = np.pad(look.mask, ((0, -height % cell), (0, -width % cell)))
    ink = padded.reshape(grid.rows, cell, grid.columns, cell).any(axis=(1, 3))
    spectrum = np.fft.rfft2(ink - ink.mean()) * np.fft.rfft2(claimed).conj()
    overlap = np.fft.irfft2(spectrum, ink.shape)
    y, x = (
        ((int(at) + side // 2) % side - side // 2) * cell / look.raster.scale
        for at, side in zip(np.unravel_index(overlap.argmax(), ink.shape), ink.shape, strict=True)
    )
    return x, y


def doubled_share(page: Page, sample: Sample) -> float:
    """The share of the sampled words that other text lies on, whether it shows or not."""
    boxes = page.placements.boxes[words(page).inked]
    middles = ((boxes[:, :2] + boxes[:, 2:]) / 2).T
    along, down = (
        (axis @ middles - (axis * sample.start).sum(axis=1, keepdims=True))
        / (axis**2).sum(axis=1, keepdims=True).clip(1e-6)
        for axis in (sample.along, sample.down)
    )
    within = ((along > 0) & (along < 1) & (abs(down) < SAME_LINE)).sum(axis=1)
    own = np.array([len(rows) for rows in sample.rows])
    return float(((within - own >= OTHER_GLYPHS * own) & (own > 1)).mean())
