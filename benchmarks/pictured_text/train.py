"""Fit the network that tells lines of text from other marks, on invented pictures alone.

PHOTOS=folder python benchmarks/pictured_text/train.py
"""

import math
import random
from itertools import pairwise

import numpy as np
import scenes
import wordless
from PIL import Image
from sheet import Sheet, worn
from writing import Writer

from textlayer.evidence.ink import network
from textlayer.evidence.ink.blobs import find_blobs
from textlayer.evidence.ink.chains import find_chains
from textlayer.evidence.ink.features import measure
from textlayer.evidence.ink.mask import ink_mask

PICTURES, EPOCHS, BATCH = 4000, 30, 512
SIDE = 440
CHAINS_PER_READING = 70
WITH_TEXT = (*scenes.RUNNING_TEXT, scenes.prose, scenes.prose, scenes.table, *scenes.FIGURES)
WORDLESS = (*wordless.KINDS, *[wordless.photo] * 6)


def invent(seed: int) -> tuple[np.ndarray, np.ndarray, float]:
    """A picture, its letters and words per pixel of line and its font sizes, and its angle."""
    rng = random.Random(seed)
    em = rng.choice(
        [rng.uniform(6, 12), rng.uniform(9, 18), rng.uniform(9, 18), rng.uniform(16, 50)]
    )
    zoom = rng.uniform(1, 2.6 if em < 18 else 1.3)
    side = round(SIDE * max(1, em / 25))
    sheet = Sheet(rng, (round(side * zoom),) * 2, em * zoom, held_out=False)
    if rng.random() < 0.55:
        rng.choice(WITH_TEXT)(sheet, Writer(rng, held_out=False))
    else:
        rng.choice(WORDLESS)(sheet)
    truth = np.zeros((3, side, side), np.float32)
    for word in sheet.words:
        x0, y0, x1, y1 = (max(0, round(edge / zoom)) for edge in word.box)
        density = np.array([word.letters, 1, 0]) / max(1, x1 - x0) + [0, 0, y1 - y0]
        truth[:, y0:y1, x0:x1] = density[:, None, None]

    turn = rng.choice([0, 0, 0, 0, rng.gauss(0, 1), rng.gauss(0, 2.5), rng.uniform(0, 90)])
    turn += rng.choice([0, 0, 0, 0, 0, 90, 180, 270])
    image = sheet.image.rotate(turn, Image.Resampling.BILINEAR, fillcolor=sheet.paper)
    image = worn(image, rng) if rng.random() < 0.65 else image
    if rng.random() < 0.15:  # a picture that has fewer pixels than it is rendered with
        image = image.resize((round(side * rng.uniform(0.7, 1)),) * 2, Image.Resampling.BOX)
    shrink = rng.choice([Image.Resampling.BOX, Image.Resampling.BILINEAR])
    truth = np.stack([Image.fromarray(plane).rotate(turn) for plane in truth])
    return np.asarray(image.resize((side, side), shrink)), truth, -math.radians(turn)


def examples(grey: np.ndarray, truth: np.ndarray, angle: float) -> list[np.ndarray]:
    """Rows of: is it text, letters, words, length in heights, and the traits of a chain."""
    blobs, rows = find_blobs(ink_mask(grey)), []
    slanted = abs(math.sin(2 * angle)) > 0.09
    for direction in (0, math.pi / 2, angle % math.pi)[: 2 + slanted]:
        chains = find_chains(blobs.boxes(direction), np.arange(len(blobs)), direction)
        if not len(chains.first):
            continue
        axes, traits = measure(grey, blobs, chains)
        x, y = (v[:, 0].astype(int).clip(0, len(grey) - 1) for v in axes.points(150, np.zeros(1)))
        letters, words, size = truth[:, y, x].mean(axis=1)
        on_words = (truth[2, y, x] > 0).mean(axis=0)
        height = axes.height * on_words / np.maximum(size, 1e-3)
        along = abs(math.sin(direction - angle)) < 0.3
        text = along & (on_words > 0.7) & (height > 0.3) & (height < 1.5)
        unclear = along & ~text & (on_words > 0.3) & (height > 0.3)
        aspect = axes.length / axes.height
        table = np.column_stack([text, letters * axes.length, words * axes.length, aspect, traits])
        luck = np.random.default_rng(len(table)).exponential(size=len(table)) / aspect
        rows.append(table[~unclear][np.argsort(luck[~unclear])[:CHAINS_PER_READING]])
    return rows


def fit(table: np.ndarray) -> np.ndarray:
    """Adam, on cross-entropy for "is it text" and Poisson loss, which is unbiased, for counts."""
    rng, table = np.random.default_rng(0), table.astype(np.float32)
    text, counts, aspect, traits = table[:, 0], table[:, 1:3], table[:, 3:4], table[:, 4:]
    centre, scale = traits.mean(axis=0), traits.std(axis=0)
    traits = (traits - centre) / scale
    # A long chain decides more words, and a false line does more harm than a missed one.
    weight = np.sqrt(aspect[:, 0].clip(max=30) / 4) * (1.5 - 0.5 * text)
    sizes = (traits.shape[1], *network.HIDDEN, network.OUTPUTS)
    layers = [rng.normal(0, a**-0.5, (a + 1, b)).astype(np.float32) for a, b in pairwise(sizes)]
    layers[-1] *= 0.1
    moments = [np.zeros((2, *layer.shape), np.float32) for layer in layers]
    steps = EPOCHS * len(table) // BATCH
    for step in range(steps):
        batch = rng.integers(len(table), size=BATCH)
        signals = [traits[batch] + 0.1 * rng.standard_normal((BATCH, sizes[0]), np.float32)]
        for layer in layers:
            output = signals[-1] @ layer[:-1] + layer[-1]
            signals.append(np.maximum(output, 0))
        slope = np.empty_like(output)
        slope[:, 0] = ((1 + np.tanh(output[:, 0] / 2)) / 2 - text[batch]) * weight[batch]
        excess = np.exp(output[:, 1:].clip(max=3)) * aspect[batch] - counts[batch]
        slope[:, 1:] = excess * text[batch, None] * [0.1, 0.3]
        rate = 0.003 * (1 - step / steps)
        for layer, moment, signal in zip(layers[::-1], moments[::-1], signals[-2::-1], strict=True):
            gradient = np.vstack([signal.T @ slope, slope.sum(axis=0)]) / BATCH
            slope = slope @ layer[:-1].T * (signal > 0)
            moment[0] += 0.1 * (gradient - moment[0])
            moment[1] += 0.01 * (gradient**2 - moment[1])
            layer -= rate * (moment[0] / (np.sqrt(moment[1]) + 1e-8) + 0.05 * layer)
    layers[0][:-1] /= scale[:, None]
    layers[0][-1] -= centre @ layers[0][:-1]
    return np.concatenate([layer.ravel() for layer in layers])


if __name__ == "__main__":
    rows = [part for seed in range(PICTURES) for part in examples(*invent(seed))]
    np.save(network.WEIGHTS, fit(np.concatenate(rows)))
