"""Fit the network that tells a pictured document from a figure or a photograph.

PACKAGES=folder PHOTOS=folder PAGES=folder python tools/training/pictures/train_kinds.py
"""

import io
import random

import numpy as np
from fitting import fit
from kinds import SOURCES
from PIL import Image, ImageDraw, ImageOps

from textlayer.evidence.ink.lines import Lines, find_lines
from textlayer.evidence.ink.picture_kind import Kind, picture_features
from textlayer.evidence.ink.render import FINE_PRINT_HEIGHT
from textlayer.model.page import Raster

MIN_WORDS = 3  # the kind of a picture with fewer decides nothing


def example(source: str, seed: int, held_out: bool = False) -> tuple[Raster, Lines] | None:
    """A picture as a page's render shows it, and its lines."""
    rng = random.Random(f"{source} {seed} {held_out}")
    kind, make, _ = SOURCES[source]
    picture, width = make(rng, held_out)
    width *= rng.choice([1, 1, rng.uniform(0.75, 1.4)])
    picture = as_pasted(rng, picture, width, kind)
    if rng.random() < 0.4:
        packed = io.BytesIO()
        picture.save(packed, "JPEG", quality=rng.randint(40, 92))
        picture = Image.open(packed)
    smoothing = rng.choice(
        [Image.Resampling.BOX, Image.Resampling.BILINEAR, Image.Resampling.BICUBIC]
    )
    first = rng.uniform(1.2, 1.5)
    for scale in (first, min(2 * first, 1.25 * picture.width / width)):
        size = [max(1, round(side * scale * width / picture.width)) for side in picture.size]
        grey = np.asarray(picture.resize(size, smoothing))
        lines = find_lines(grey)
        if 2 * lines.letters[lines.height < FINE_PRINT_HEIGHT].sum() <= lines.letters.sum():
            break
    if lines.words.sum() < MIN_WORDS:
        if kind is not Kind.PHOTOGRAPH:
            return None
        lines = false_lines(rng, size)
    return Raster(grey, 0, 0, scale), lines.placed(0, 0, scale)


def as_pasted(rng: random.Random, picture: Image.Image, width: float, kind: Kind) -> Image.Image:
    """Some are taken from a screen, some framed, and some have boxes drawn to point things out."""
    shrink = min(1, rng.choice([9, 9, rng.uniform(1, 1.6)]) * width / picture.width)
    picture = picture.resize([max(1, round(side * shrink)) for side in picture.size])
    if rng.random() < (0.2 if kind is Kind.FIGURE else 0.03):
        for _ in range(rng.randint(1, 3)):
            x, y = (rng.uniform(0, 0.8 * side) for side in picture.size)
            box = (x, y, x + rng.uniform(0.1, 0.6) * picture.width, y + rng.uniform(18, 50))
            ImageDraw.Draw(picture).rectangle(box, None, rng.randint(60, 130), rng.randint(2, 4))
    return ImageOps.expand(picture, rng.choice([0, 0, 0, 0, 1, 2]), rng.randint(0, 220))


def false_lines(rng: random.Random, size: list[int]) -> Lines:
    """Marks that pass for words are too rare in photographs to learn from, so some are made up."""
    noise, count = np.random.default_rng(rng.getrandbits(32)), rng.randint(2, 20)
    height = noise.uniform(4, 14, count)
    length = height * noise.uniform(2, 9, count)
    middle, reach = noise.random((count, 2)) * size, np.column_stack([length, height]) / 2
    letters = length / height * 1.2
    boxes = np.hstack([middle - reach, middle + reach])
    return Lines(boxes, noise.normal(0, 0.03, count), length, height, letters, letters / 5)


def fit_kinds(features: np.ndarray, kinds: np.ndarray) -> None:
    """Cross-entropy. The targets are softened, as a few screenshots are really tables."""
    targets = np.eye(len(Kind), dtype=np.float32)[kinds] * 0.985 + 0.005

    def slope(output: np.ndarray, batch: np.ndarray) -> np.ndarray:
        odds = np.exp(output - output.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True) - targets[batch]

    fit("picture_kind", (96, 32, len(Kind)), features, slope, epochs=250, noise=0.8, decay=2)


if __name__ == "__main__":
    rows = [
        (picture_features(*found), kind)
        for source, (kind, _, count) in SOURCES.items()
        for seed in range(count)
        if (found := example(source, seed))
    ]
    fit_kinds(*map(np.array, zip(*rows, strict=True)))
