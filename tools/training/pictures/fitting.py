"""Fits a dense network, and writes its weights into the package."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from textlayer.evidence.ink.line_networks import weights_file

BATCH = 512


def fit(
    name: str,
    sizes: tuple[int, ...],
    features: np.ndarray,
    slope_of_loss: Callable,
    epochs: int,
    noise: float,
    decay: float,
) -> None:
    """Adam, with weight decay and noise on the inputs. `sizes` are the later layers'."""
    rng = np.random.default_rng(0)
    centre, scale = features.mean(axis=0), features.std(axis=0) + 1e-6
    features = (features - centre) / scale
    sizes = (features.shape[1], *sizes)
    layers = [rng.normal(0, a**-0.5, (a + 1, b)).astype(np.float32) for a, b in pairwise(sizes)]
    layers[-1] *= 0.1
    moments = [np.zeros((2, *layer.shape), np.float32) for layer in layers]
    steps = epochs * len(features) // BATCH
    for step in range(steps):
        batch = rng.integers(len(features), size=BATCH)
        signals = [features[batch] + noise * rng.standard_normal((BATCH, sizes[0]), np.float32)]
        for layer in layers:
            output = signals[-1] @ layer[:-1] + layer[-1]
            signals.append(np.maximum(output, 0))
        slope, rate = slope_of_loss(output, batch), 0.003 * (1 - step / steps)
        for layer, moment, signal in zip(layers[::-1], moments[::-1], signals[-2::-1], strict=True):
            gradient = np.vstack([signal.T @ slope, slope.sum(axis=0)]) / BATCH
            slope = slope @ layer[:-1].T * (signal > 0)
            moment[0] += 0.1 * (gradient - moment[0])
            moment[1] += 0.01 * (gradient**2 - moment[1])
            layer -= rate * (moment[0] / (np.sqrt(moment[1]) + 1e-8) + decay * layer)
    layers[0][:-1] /= scale[:, None]
    layers[0][-1] -= centre @ layers[0][:-1]
    arrays = {}
    for depth, layer in enumerate(layers):
        arrays[f"weights{depth}"] = layer[:-1]
        arrays[f"scales{depth}"] = np.stack([np.ones_like(layer[-1]), layer[-1]])
    np.savez(weights_file(name), **arrays)
