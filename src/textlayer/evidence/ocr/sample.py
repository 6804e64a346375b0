"""Picks short stretches of a layer, evenly through it, and works out where they lie."""

from dataclasses import dataclass
from itertools import compress, pairwise
from unicodedata import bidirectional, category

import numpy as np

from textlayer.evidence.text import words
from textlayer.model.glyphs import ASCENT, DESCENT, Floats, Ints, Mask, is_printable
from textlayer.model.page import Page

# A stretch takes in further words until it is this many ems long, and is cut at this many.
WORD_EMS = 2.2, 5.5
MAX_GLYPHS = 12
# Ems. A neighbour that is further along or off the line is another column or line.
MAX_GAP, MAX_DROP = 1.0, 0.35


@dataclass(frozen=True)
class Sample:
    """Positions are rows of x and y, in points."""

    rows: list[Ints]
    """Each stretch's placements."""
    texts: list[str]
    """In reading order, going by where the glyphs are."""
    start: Floats
    """Halfway up the left edge."""
    along: Floats
    down: Floats

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, which: Mask) -> "Sample":
        rows, texts = list(compress(self.rows, which)), list(compress(self.texts, which))
        return Sample(rows, texts, self.start[which], self.along[which], self.down[which])


def is_letter(text: str) -> bool:
    """Digits and vowel signs count."""
    return category(text[:1] or " ")[0] in "LMN"


def take_sample(page: Page, layer: Ints, most: int, lengths: tuple[float, float]) -> Sample:
    placements = page.placements
    matrix = page.runs.matrix[placements.run[layer]]
    origin = np.stack((placements.x[layer], placements.y[layer]), axis=1)
    step = matrix[:, :2] * placements.advance[layer, None]
    height = np.maximum(np.hypot(matrix[:, 2], matrix[:, 3]), 1e-3)
    direction = matrix[:, :2] / np.maximum(np.hypot(matrix[:, 0], matrix[:, 1]), 1e-6)[:, None]
    middle = origin + step / 2 + matrix[:, 2:] * ((ASCENT - DESCENT) / 2)
    width = np.hypot(*step.T)

    hop = np.diff(middle, axis=0)
    gap = abs((hop * direction[1:]).sum(axis=1)) - (width[1:] + width[:-1]) / 2
    drop = abs(hop[:, 0] * direction[1:, 1] - hop[:, 1] * direction[1:, 0])
    joined = np.append((gap < MAX_GAP * height[1:]) & (drop < MAX_DROP * height[1:]), False)
    starts = words(page).starts[layer] | np.append(True, ~joined[:-1])
    stretches = _stretches(
        (width / height).tolist(), starts.tolist(), joined.tolist(), most, lengths
    )

    rows, texts, frames = [], [], []
    for stretch in stretches:
        letters = [page.glyphs[glyph].text for glyph in placements.glyph[layer[stretch]].tolist()]
        right, size = direction[stretch.start], height[stretch].mean()
        a, b, c, d = matrix[stretch.start].tolist()
        backwards = any(bidirectional(text[:1] or " ") in ("R", "AL") for text in letters)
        if backwards and a * d > b * c:
            right = -right  # Tesseract mirrors right-to-left words
        place = middle[stretch] @ right
        first, last = (place - width[stretch] / 2).min(), (place + width[stretch] / 2).max()
        start = middle[stretch].mean(axis=0) + right * (first - place.mean())
        rows.append(layer[stretch])
        order = (-place if backwards else place).argsort(kind="stable").tolist()
        opens = starts[stretch].tolist()
        pieces = [letters[order[0]]]
        for before, glyph in pairwise(order):
            # Tesseract parts Thai marks from their letters.
            is_mark = category(letters[glyph][:1] or " ") == "Mn"
            pieces += (" " * (opens[max(before, glyph)] and not is_mark), letters[glyph])
        texts.append("".join(c if is_printable(c) else "?" for c in "".join(pieces)))
        frames.append((start, right * (last - first), np.array([-right[1], right[0]]) * size))
    start, along, down = np.array(frames, np.float32).reshape(-1, 3, 2).transpose(1, 0, 2)
    return Sample(rows, texts, start, along, down)


def _stretches(
    ems: list[float],
    starts: list[bool],
    joined: list[bool],
    most: int,
    lengths: tuple[float, float],
) -> list[slice]:
    """`joined` says whether the next glyph goes on along the same line."""
    found: list[slice] = []
    stop = 0
    for aim in range(len(ems) // 2, len(ems) * most, len(ems)):
        start = aim // most
        if start < stop:
            continue
        earliest = max(stop, start - MAX_GLYPHS)
        start = next((row for row in range(start, earliest - 1, -1) if starts[row]), start)
        stop, length = start + 1, ems[start]
        while joined[stop - 1] and stop - start < MAX_GLYPHS and length < lengths[1]:
            if starts[stop] and length >= lengths[0]:
                break
            length += ems[stop]
            stop += 1
        found.append(slice(start, stop))
    return found
