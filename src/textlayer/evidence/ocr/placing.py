"""Where an OCR layer lies: off its picture, or on top of other text."""

from dataclasses import replace

import numpy as np

from textlayer.evidence.boxes import centres, sides
from textlayer.evidence.ink.grid import Grid
from textlayer.evidence.ink.mask import downsampled
from textlayer.evidence.ink.render import InkRender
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
# Radians. A scan slopes by no more; beyond that, layer and picture run different ways.
MAX_SKEW = 0.15
# Scales are tried within this ratio of a first guess, in steps of a pixel or two over a page.
SCALE_RANGE, SCALES = 1.15, 141
FFT_STEP = 32  # sides that are a multiple of this transform several times as fast


def skewed_like(sample: Sample, render: InkRender) -> Sample:
    """Turns each word to the slope of the picture's lines, since many layers are set level."""
    if not len(render.lines):
        return sample
    longest = np.sort(render.lines.angle[render.lines.length.argsort()[-len(render.lines) // 4 :]])
    slope = longest[len(longest) // 2]
    turn = (slope - np.arctan2(sample.along[:, 1], sample.along[:, 0]) + np.pi / 2) % np.pi
    turn = np.where(abs(turn - np.pi / 2) < MAX_SKEW, turn - np.pi / 2, 0).astype(np.float32)
    rise = turn[:, None] * sample.along[:, ::-1] * np.array([-1, 1], np.float32)
    return replace(sample, start=sample.start - rise / 2, along=sample.along + rise)


def best_shift(boxes: Floats, render: InkRender) -> tuple[float, float]:
    """The move, in points, that puts most of these glyphs on ink."""
    cell = max(1, round((render.mask.size / SQUARES) ** 0.5))
    grid = Grid(render.raster, cell)
    middles, reach = centres(boxes), sides(boxes) / 4
    claimed = grid.cover(np.hstack((middles - reach, middles + reach))).astype(np.float32)
    ink = downsampled(render.mask, cell).astype(np.float32)
    shape = [side + -side % FFT_STEP for side in ink.shape]
    spectrum = np.fft.rfft2(ink - ink.mean(), shape) * np.fft.rfft2(claimed, shape).conj()
    overlap = np.fft.irfft2(spectrum, shape)
    y, x = (
        ((int(at) + side // 2) % side - side // 2) * cell / render.raster.scale
        for at, side in zip(np.unravel_index(overlap.argmax(), shape), shape, strict=True)
    )
    return x, y


def best_scaling(boxes: Floats, render: InkRender, across: int) -> tuple[np.float32, Floats]:
    """The scale that gives these glyphs' lines the pitch of the picture's, and a rough offset.

    `across` is the axis that crosses the lines: 0 for x, 1 for y.
    """
    middles = centres(boxes)
    lines, letters = centres(render.lines.boxes), render.lines.letters
    centre = letters @ lines / letters.sum()
    spread = np.sqrt(letters @ (lines - centre)[:, across] ** 2 / letters.sum())
    places = middles[:, across] - middles[:, across].mean()
    scales = np.geomspace(1 / SCALE_RANGE, SCALE_RANGE, SCALES) * spread / max(places.std(), 1)

    ink = render.mask.sum(axis=across)
    # Less its mean over about a line, or the smallest scale would win by lying on solid text.
    pitch = 1 + 2 * round(float(np.median(render.lines.height)) * render.raster.scale)
    ink = ink - np.convolve(ink, np.ones(pitch) / pitch)[pitch // 2 :][: len(ink)]
    size = 2 * len(ink)
    rows = np.rint(np.outer(scales * render.raster.scale, places)).astype(np.intp) % size
    claimed = np.stack([np.bincount(row, minlength=size) for row in rows])
    spectra = np.fft.rfft(ink, size) * np.fft.rfft(claimed).conj()
    scale = np.float32(scales[np.fft.irfft(spectra).max(axis=1).argmax()])
    return scale, centre - middles.mean(axis=0) * scale


def doubled_share(page: Page, sample: Sample) -> float:
    """The share of the sampled words that other text lies on, whether it shows or not."""
    boxes = page.placements.boxes[words(page).inked]
    middles = centres(boxes).T
    along, down = (
        (axis @ middles - (axis * sample.start).sum(axis=1, keepdims=True))
        / (axis**2).sum(axis=1, keepdims=True).clip(1e-6)
        for axis in (sample.along, sample.down)
    )
    within = ((along > 0) & (along < 1) & (abs(down) < SAME_LINE)).sum(axis=1)
    own = np.array([len(rows) for rows in sample.rows])
    return float(((within - own >= OTHER_GLYPHS * own) & (own > 1)).mean())
