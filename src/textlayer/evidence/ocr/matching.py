"""Draws a sample of a layer's words, and compares them with the ink where they lie."""

from collections.abc import Sequence

import numpy as np

from textlayer.evidence.ocr.sample import Sample
from textlayer.evidence.ocr.strips import ROWS, Frames, cut, ink_of, strips
from textlayer.model.glyphs import Floats
from textlayer.model.page import Page, Raster

# The first two suit most print.
FACES = (
    "font-family: Times",
    "font-family: Helvetica",
    "font-family: Courier; font-weight: bold",
    "font-family: Times; font-style: italic",
)
# A drawn word has this many columns. The picture's has more at each end, as boxes are loose.
COLUMNS, SLACK = 48, 10
# What it costs to squeeze or stretch a column, where a wrong column costs about 2.
WARP_COST = 0.3
INK_LEVEL = 192  # a drawn word begins and ends where it is darker than this
# Right words score about 0.85, upside-down or foreign look-alikes 0.65, and unrelated words 0.55.
MATCH, CLEAR_MATCH = 0.74, 0.8
USUAL_MISSES = 0.2  # of a sound layer's words, for loose boxes, rules and italics


def draw_words(page: Page, texts: Sequence[str], faces: Sequence[str]) -> Floats:
    """A strip for each face and word."""
    sheets = [page.source.set_words(texts, face) for face in faces]
    pixels = np.concatenate([sheet.pixels for sheet in sheets])
    count, height, width = pixels.shape
    inked = pixels.min(axis=1) < INK_LEVEL
    left, right = inked.argmax(axis=1) - 1, width - inked[:, ::-1].argmax(axis=1) + 1
    start, along, down = np.zeros((3, count, 2), np.float32)
    start[:, 0], start[:, 1] = left, (np.arange(count) + 0.5) * height
    along[:, 0], down[:, 1] = right - left, sheets[0].em
    levels = cut(pixels.reshape(-1, width), Frames(start, along, down), COLUMNS)
    return strips((255 - levels) / np.float32(255), COLUMNS).reshape(len(faces), -1, COLUMNS, ROWS)


def cut_words(sample: Sample, raster: Raster, slack: int = SLACK) -> Floats:
    """A strip of the picture for each word."""
    margin = sample.along * (slack / COLUMNS)
    frames = Frames(
        (sample.start - margin - raster.origin) * raster.scale,
        (sample.along + 2 * margin) * raster.scale,
        sample.down * raster.scale,
    )
    columns = COLUMNS + 2 * slack
    return strips(ink_of(cut(raster.pixels, frames, columns)), columns, min(slack, SLACK))


def likeness(drawn: Floats, seen: Floats) -> Floats:
    """For each word, up to 1 where the picture holds it in one of the faces.

    Columns are paired by dynamic time warping, since letters' widths differ from face to face.
    """
    costs = drawn @ (-2 * seen.transpose(0, 2, 1))
    costs += (drawn**2).sum(axis=-1)[..., None]
    costs += (seen**2).sum(axis=-1)[:, None]
    # With the words last, each step works on long rows of memory.
    by_column = np.ascontiguousarray(costs.transpose(2, 3, 0, 1))
    total = by_column[0]
    for column in by_column[1:]:
        warped = total + np.float32(WARP_COST)
        best = warped.copy()
        np.minimum(best[1:], total[:-1], out=best[1:])
        np.minimum(best[2:], warped[:-2], out=best[2:])
        total = best + column
    alike: Floats = 1 - total.min(axis=(0, 1)) / (2 * COLUMNS)
    return alike


def missed_share(scores: Floats) -> float:
    return float((scores < MATCH).mean())
