"""Fit the networks that know a line of text and count its words, on invented pictures alone.

PHOTOS=folder python tools/training/pictures/train_lines.py is_text|counts
"""

import math
import random
import sys
from collections.abc import Callable

import numpy as np
import scenes
import wordless
from fitting import fit
from PIL import Image
from sheet import Sheet, worn
from writing import COUNTED_LANGUAGES, Writer

from textlayer.evidence.ink import line_networks
from textlayer.evidence.ink.blobs import find_blobs
from textlayer.evidence.ink.chains import find_chains
from textlayer.evidence.ink.features import measure
from textlayer.evidence.ink.mask import ink_mask
from textlayer.evidence.ink.spaces import SPACE_TESTS, word_densities

PICTURES, COUNTED_PICTURES = 7000, 4000
SQUARE, WIDE = (440, 440), (780, 260)
CHAINS_PER_READING = 70
# The columns of a table of examples.
TEXT, COUNTS, ASPECT = 0, slice(1, 3), 3
SPACES, FEATURES = slice(4, 4 + len(SPACE_TESTS)), slice(4 + len(SPACE_TESTS), None)
WITH_TEXT = (*scenes.RUNNING_TEXT, *[scenes.prose] * 4, scenes.table, *scenes.FIGURES)
COUNTED = (*scenes.RUNNING_TEXT, *[scenes.prose] * 8, scenes.table)
WORDLESS = (*wordless.KINDS, *[wordless.photo] * 5, wordless.pattern, wordless.plot, wordless.codes)


def draw_anything(sheet: Sheet) -> None:
    rng = sheet.rng
    if rng.random() < 0.62:
        rng.choice(WITH_TEXT)(sheet, Writer(rng, held_out=False))
    else:
        rng.choice(WORDLESS)(sheet)


def draw_running_text(sheet: Sheet) -> None:
    rng = sheet.rng
    (language,) = rng.choices(list(COUNTED_LANGUAGES), list(COUNTED_LANGUAGES.values()))
    rng.choice(COUNTED)(sheet, Writer(rng, held_out=False, language=language))


def invent(seed: int, draw: Callable[[Sheet], None]) -> tuple[np.ndarray, np.ndarray, float]:
    """A picture, its letters and words per pixel of line and its font sizes, and its angle."""
    rng = random.Random(seed)
    em = rng.choice(
        [rng.uniform(6, 12), rng.uniform(9, 18), rng.uniform(9, 18), rng.uniform(16, 50)]
    )
    zoom = rng.uniform(1, 2.6 if em < 18 else 1.3)
    turn = rng.choice([0, 0, 0, 0, rng.gauss(0, 1), rng.gauss(0, 2.5), rng.uniform(0, 90)])
    shape = rng.choice([SQUARE, WIDE]) if abs(turn) < 6 else SQUARE
    size = [round(side * max(1, em / 25)) for side in shape]
    sheet = Sheet(rng, (round(size[0] * zoom), round(size[1] * zoom)), em * zoom, held_out=False)
    draw(sheet)
    truth = np.zeros((3, *size[::-1]), np.float32)
    for word in sheet.words:
        x0, y0, x1, y1 = (max(0, round(edge / zoom)) for edge in word.box)
        density = np.array([word.letters, 1, 0]) / max(1, x1 - x0) + [0, 0, y1 - y0]
        truth[:, y0:y1, x0:x1] = density[:, None, None]

    image = sheet.image.rotate(turn, Image.Resampling.BILINEAR, fillcolor=sheet.paper)
    image = worn(image, rng) if rng.random() < 0.65 else image
    if rng.random() < 0.2:  # a picture that has fewer pixels than it is rendered with
        coarser = rng.uniform(0.7, 1)
        image = image.resize([round(side * coarser) for side in size], Image.Resampling.BOX)
    image = image.resize(size, rng.choice([Image.Resampling.BOX, Image.Resampling.BILINEAR]))
    truth = np.stack([Image.fromarray(plane).rotate(turn) for plane in truth])
    quarters = rng.choice([0, 0, 0, 0, 0, 1, 2, 3])
    grey, truth = np.rot90(image, quarters).copy(), np.rot90(truth, quarters, (1, 2))
    return grey, truth, -math.radians(turn + 90 * quarters)


def examples(grey: np.ndarray, truth: np.ndarray, angle: float) -> list[np.ndarray]:
    """A table for each direction in which the picture is read, with a row for each chain."""
    blobs, rows = find_blobs(ink_mask(grey)), []
    slanted = abs(math.sin(2 * angle)) > 0.09
    for direction in (0, math.pi / 2, angle % math.pi)[: 2 + slanted]:
        chains = find_chains(blobs.boxes(direction), np.arange(len(blobs)), direction)
        if not len(chains.first):
            continue
        axes, features = measure(grey, blobs, chains)
        x, y = (v[:, 0].astype(int) for v in axes.points(150, np.zeros(1)))
        x, y = x.clip(0, grey.shape[1] - 1), y.clip(0, grey.shape[0] - 1)
        letters, words, size = truth[:, y, x].mean(axis=1)
        on_words = (truth[2, y, x] > 0).mean(axis=0)
        height = axes.height * on_words / np.maximum(size, 1e-3)
        along = abs(math.sin(direction - angle)) < 0.3
        text = along & (on_words > 0.7) & (height > 0.3) & (height < 1.5)
        unclear = along & ~text & (on_words > 0.3) & (height > 0.3)
        aspect = axes.length / axes.height
        spaces = np.zeros((len(text), len(SPACE_TESTS)))
        if text.any():
            spaces[text] = word_densities(grey, axes[text])
        counts = letters * axes.length, words * axes.length
        table = np.column_stack([text, *counts, aspect, spaces, features]).astype(np.float32)
        luck = np.random.default_rng(len(table)).exponential(size=len(table)) / aspect
        rows.append(table[~unclear][np.argsort(luck[~unclear])[:CHAINS_PER_READING]])
    return rows


def fit_is_text(readings: list[np.ndarray]) -> None:
    """Cross-entropy. A long chain decides more words, and a false line harms more than a miss."""
    table = np.concatenate(readings)
    text, aspect = table[:, [TEXT]], table[:, [ASPECT]]
    weight = np.sqrt(aspect.clip(max=30) / 4) * (1.5 - 0.5 * text)

    def slope(output: np.ndarray, batch: np.ndarray) -> np.ndarray:
        return ((1 + np.tanh(output / 2)) / 2 - text[batch]) * weight[batch]

    fit("is_text", (96, 32, 1), table[:, FEATURES], slope, epochs=25, noise=0.15, decay=0.1)


def fit_counts(readings: list[np.ndarray]) -> None:
    """Poisson loss, under which the sum over a page's lines is unbiased."""
    readings = [rows[rows[:, TEXT] > 0] for rows in readings if rows[:, TEXT].any()]
    features = np.concatenate(
        [
            line_networks.in_context(rows[:, SPACES], rows[:, FEATURES], rows[:, ASPECT])
            for rows in readings
        ]
    )
    table = np.concatenate(readings)
    counts, aspect = table[:, COUNTS], table[:, [ASPECT]]

    def slope(output: np.ndarray, batch: np.ndarray) -> np.ndarray:
        terms = line_networks.count_terms(output, table[batch, SPACES]) * aspect[batch]
        words = terms[:, 1:].sum(axis=1, keepdims=True) + 1e-6
        excess_words = terms[:, 1:] * (1 - counts[batch, 1:] / words)
        return np.hstack([terms[:, :1] - counts[batch, :1], 8 * excess_words])

    fit("counts", (64, 32, 2 + len(SPACE_TESTS)), features, slope, epochs=40, noise=0.2, decay=1.0)


def readings_of(pictures: int, draw: Callable[[Sheet], None]) -> list[np.ndarray]:
    return [rows for seed in range(pictures) for rows in examples(*invent(seed, draw))]


if __name__ == "__main__":
    if sys.argv[1:] == ["is_text"]:
        fit_is_text(readings_of(PICTURES, draw_anything))
    elif sys.argv[1:] == ["counts"]:
        fit_counts(readings_of(COUNTED_PICTURES, draw_running_text))
    else:
        sys.exit(__doc__)
