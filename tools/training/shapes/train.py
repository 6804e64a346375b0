"""Train a network on the collected examples: train.py WORK (reader|matcher|clusters) OUTPUT."""

import sys
import unicodedata
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
from shapes import CLUSTER_PARTS, SHAPES
from torch import Tensor, nn
from torch.nn import functional

from textlayer.evidence.shapes.features import COLUMNS, INPUTS, PIXELS, ROWS

BATCH = 512
READER_LAYERS, READER_STEPS = (INPUTS, 384, 256, 96), 16_000
MATCHER_LAYERS, MATCHER_STEPS = (INPUTS, 384, 96), 4_000
CLUSTER_LAYERS, CLUSTER_STEPS, BATCH_PER_SCRIPT = (INPUTS, 448, 224), 7_000, 32
# Holding the softmax's denominator near 1 lets one score stand for a probability.
SELF_NORMALISING = 0.05
# Inputs are centred for training; the shipped first layer has the offset folded in.
CENTRE = 0.4


def warps(size: int, count: int = 512) -> Tensor:
    """Resampling matrices that shift strokes and margins a little, as another typeface would."""
    place = torch.linspace(0, 1, size)
    waves = torch.stack([(place * torch.pi * k).sin() for k in (1, 2)] + [place, 1 - place])
    amounts = torch.randn(count, 4) * torch.tensor([0.55, 0.3, 0.3, 0.3])
    source = torch.arange(size) + amounts @ waves
    return (1 - (source[:, :, None] - torch.arange(size)).abs()).clamp(min=0)


def varied(rows: Any, down: Tensor, across: Tensor) -> Tensor:
    """Examples with their strokes moved, thickened or thinned. One in four stays as drawn."""
    batch = torch.from_numpy(rows).float().div_(255)
    groups = 12
    count = len(batch) * 3 // 4 // groups * groups
    grids = batch[:count, :PIXELS].reshape(groups, -1, COLUMNS)
    grids = (grids @ across[torch.randint(len(across), (groups,))].mT).view(
        groups, -1, ROWS, COLUMNS
    )
    grids = grids.mT.reshape(groups, -1, ROWS) @ down[torch.randint(len(down), (groups,))].mT
    grids = grids.view(count, COLUMNS, ROWS).mT.reshape(count, PIXELS)
    gain, cut = 1 + torch.rand(count, 1) * 0.7, torch.rand(count, 1)
    batch[:count, :PIXELS] = (grids * gain - cut * (gain - 1)).clamp_(0, 1)
    return batch.sub_(CENTRE)


def network(sizes: tuple[int, ...]) -> nn.Sequential:
    """Dense layers with batch normalisation, which `quantised` folds away."""
    layers: list[nn.Module] = []
    for inputs, outputs in pairwise(sizes[:-1]):
        layers += [nn.Linear(inputs, outputs), nn.BatchNorm1d(outputs), nn.ReLU()]
    return nn.Sequential(*layers, nn.Linear(*sizes[-2:]))


def fit(parameters: list[Any], steps: int, loss_of_batch: Callable[[], Tensor]) -> None:
    """Minimise the loss."""
    optimiser = torch.optim.AdamW(parameters, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, total_steps=steps, pct_start=0.1
    )
    for step in range(steps):
        loss = loss_of_batch()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 1000 == 0:
            print(step, round(loss.item(), 3), flush=True)


def quantised(model: nn.Sequential, rows: Any) -> tuple[dict[str, Any], float]:
    """The layers as 8-bit weights between 8-bit values, and what one unit of output is worth."""
    model.eval()
    values = torch.from_numpy(rows).float() / 255 - CENTRE
    arrays, unit = {}, 1 / 255
    for number, start in enumerate(range(0, len(model), 3)):
        block = model[start : start + 3]
        dense = nn.utils.fuse_linear_bn_eval(block[0], block[1]) if len(block) > 1 else block[0]
        weight, bias = dense.weight.detach(), dense.bias.detach()
        if number == 0:
            bias = bias - CENTRE * weight.sum(dim=1)
        values = block(values).detach()
        next_unit = float(np.quantile(values.abs().numpy(), 0.99999)) / 255
        step = weight.abs().amax(dim=1).clamp(min=1e-6) / 127
        arrays[f"weights{number}"] = (weight / step[:, None]).round().T.contiguous().char().numpy()
        arrays[f"scales{number}"] = torch.stack([step * unit, bias]).div(next_unit).numpy()
        unit = next_unit
    return arrays, unit


def quantised_head(weights: Tensor, bias: Tensor, unit: float, names: list[str]) -> dict[str, Any]:
    """The last layer, which has a row of weights for each named shape."""
    step = weights.detach().abs().amax(dim=1) / 127
    return {
        "shape_weights": (weights.detach() / step[:, None]).round().char().numpy(),
        "shape_scales": torch.stack([step * unit, bias.detach()]).numpy(),
        "shapes": np.frombuffer("\n".join(names).encode(), np.uint8),
    }


def train_reader(data: Any) -> dict[str, Any]:
    """Learn to name a shape. Accented letters share what is learnt of the letter and the accent."""
    rows, labels = data["reader"], torch.from_numpy(data["reader_labels"])
    parts = [{(s,), *unicodedata.normalize("NFD", s)} if len(s) == 1 else {(s,)} for s in SHAPES]
    index = {part: n for n, part in enumerate(sorted(set().union(*parts), key=str))}
    members = torch.tensor([n for own in parts for n in sorted(index[part] for part in own)])
    offsets = torch.tensor([0, *(len(own) for own in parts[:-1])]).cumsum(0)
    vectors = nn.Parameter(torch.randn(len(index), READER_LAYERS[-1]) * 0.03)
    bias = nn.Parameter(torch.full((len(SHAPES),), -7.0))
    model, down, across = network(READER_LAYERS), warps(ROWS), warps(COLUMNS)

    def head() -> Tensor:
        return functional.embedding_bag(members, vectors, offsets, mode="sum")

    def loss_of_batch() -> Tensor:
        chosen = torch.randint(len(rows), (BATCH,))
        scores = functional.linear(model(varied(rows[chosen.numpy()], down, across)), head(), bias)
        total = scores.logsumexp(dim=1)
        own = scores.gather(1, labels[chosen, None])[:, 0]
        return (total - own + SELF_NORMALISING * total**2).mean()

    fit([*model.parameters(), vectors, bias], READER_STEPS, loss_of_batch)
    arrays, unit = quantised(model, rows[::100])
    return arrays | quantised_head(head(), bias, unit, SHAPES)


def train_matcher(data: Any) -> dict[str, Any]:
    """Learn to put a character's glyphs near MuPDF's own glyph for it, and far from the rest."""
    references, known = data["references"], data["references_labels"]
    usable = np.isin(data["matcher_labels"], known)
    rows, labels = data["matcher"][usable], np.searchsorted(known, data["matcher_labels"][usable])
    order = np.argsort(labels, kind="stable")
    model, down, across = network(MATCHER_LAYERS), warps(ROWS), warps(COLUMNS)
    rng = np.random.default_rng(0)

    def loss_of_batch() -> Tensor:
        # Neighbours in Unicode share a script or a radical, so they make the hard cases.
        near = rng.integers(len(rows), size=(4, 1)) + rng.integers(8000, size=(4, BATCH // 8))
        chosen = rng.permutation(order[near.ravel() % len(rows)])
        wanted, targets = np.unique(labels[chosen], return_inverse=True)
        batch = [varied(part, down, across) for part in (rows[chosen], references[wanted])]
        points = functional.normalize(model(torch.cat(batch)))
        scores = 14 * points[: len(chosen)] @ points[len(chosen) :].T
        return functional.cross_entropy(scores, torch.from_numpy(targets))

    fit(list(model.parameters()), MATCHER_STEPS, loss_of_batch)
    return quantised(model, rows[::20])[0]


def train_clusters(data: Any) -> dict[str, Any]:
    """Learn which of a script's letters and signs a glyph shows. Each script has its own head."""
    rows = [data[script] for script in CLUSTER_PARTS]
    labels = [data[f"{script}_labels"] for script in CLUSTER_PARTS]
    columns, width = labels[0].shape[1], CLUSTER_LAYERS[-1]
    heads = nn.Parameter(torch.randn(len(rows), columns, width) * 0.03)
    bias = nn.Parameter(torch.full((len(rows), 1, columns), -4.0))
    model = network((*CLUSTER_LAYERS, 1))[:-1]
    down, across = warps(ROWS), warps(COLUMNS)
    rng = np.random.default_rng(0)

    def loss_of_batch() -> Tensor:
        chosen = [rng.integers(len(own), size=BATCH_PER_SCRIPT) for own in rows]
        batch, wanted = (
            np.stack([own[some] for own, some in zip(table, chosen, strict=True)], axis=1)
            for table in (rows, labels)
        )
        points = model(varied(batch.reshape(-1, INPUTS), down, across))
        scores = points.view(BATCH_PER_SCRIPT, len(rows), -1).transpose(0, 1) @ heads.mT + bias
        targets = torch.from_numpy(wanted).transpose(0, 1).float()
        return functional.binary_cross_entropy_with_logits(scores, targets) * columns

    fit([*model.parameters(), heads, bias], CLUSTER_STEPS, loss_of_batch)
    arrays, unit = quantised(model, np.concatenate([own[::20] for own in rows]))
    names = [[script, *parts] for script, parts in CLUSTER_PARTS.items()]
    used = torch.tensor([[column < len(own) for column in range(columns)] for own in names])
    flat = [name for own in names for name in own]
    return arrays | quantised_head(heads[used], bias[:, 0][used], unit, flat)


if __name__ == "__main__":
    work, name, output = sys.argv[1:]
    torch.manual_seed(0)
    torch.set_num_threads(1)
    train = {"reader": train_reader, "matcher": train_matcher, "clusters": train_clusters}[name]
    examples = Path(work) / ("clusters.npz" if name == "clusters" else "training.npz")
    np.savez_compressed(output, **train(np.load(examples)))
