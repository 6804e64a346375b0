"""Find lines of text in a grey picture, in any script and direction, without reading them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np
from numpy.typing import NDArray

from textlayer.evidence.boxes import holds_centres
from textlayer.evidence.ink.blobs import Blobs, find_blobs
from textlayer.evidence.ink.cells import cells_among, closed_up
from textlayer.evidence.ink.chains import find_chains
from textlayer.evidence.ink.features import measure
from textlayer.evidence.ink.line_networks import densities, text_odds
from textlayer.evidence.ink.mask import ink_mask
from textlayer.evidence.ink.repeats import repeating
from textlayer.evidence.ink.spaces import word_densities
from textlayer.model.glyphs import Floats, Ints, Mask

# The log odds from which a chain is text, as its peers go from no text to mostly text. Among
# the hundreds of rows of a pattern, a few always look like words.
PEERS_THAT_ARE_TEXT, LEAST_ODDS = (0.05, 0.6), (4.5, -0.7)
# Its peers are the chains of about its height that are at least this many heights long.
PEER_ASPECT = 3
# Among this many heights of text, a chain of the second length is given these further odds.
MUCH_TEXT, LONG_ASPECT, ODDS_AMONG_TEXT = 200, 8, 2.5
# Once level lines explain this share of the blobs, no other direction could do better.
EXPLAINED = 0.7
# From this share the picture is level, as a screenshot is, and only what is left is read upright.
PLAINLY_LEVEL = 0.35
# Fewer blobs than this make no sentence, so no further direction is tried for them.
MIN_BLOBS_TO_TURN = 12
# Chains follow a slope up to about this many radians by themselves.
FOLLOWED_SKEW = np.radians(2.5)
# The slant of a page is estimated from this many blobs, to the degree.
SLANT_SAMPLE = 160
# A line's box reaches this many of its blobs' mean heights from its axis.
HALF_BOX = 0.65
# A line's length leaves out the space after its last word, which is about this share of a word.
END_WORDS = 0.2


@dataclass(frozen=True)
class Lines:
    """Lines of text, one row each. Lengths are in pixels, or in points once placed on a page."""

    boxes: Floats
    """x0, y0, x1, y1."""
    angle: Floats
    """Radians clockwise from level, give or take a half turn."""
    length: Floats
    height: Floats
    """Mean height of the letters' ink: about 0.6 of the font size."""
    letters: Floats
    words: Floats

    def __len__(self) -> int:
        return len(self.boxes)

    def __getitem__(self, which: Mask | Ints) -> Lines:
        return Lines(*(getattr(self, column.name)[which] for column in fields(self)))

    def placed(self, x: float, y: float, pixels_per_point: float) -> Lines:
        """In points on the page, for a picture whose top left corner is at x, y."""
        boxes = self.boxes / pixels_per_point + np.array([x, y, x, y], np.float32)
        length, height = self.length / pixels_per_point, self.height / pixels_per_point
        return Lines(boxes, self.angle, length, height, self.letters, self.words)

    @staticmethod
    def joined(parts: Sequence[Lines]) -> Lines:
        if not parts:
            return Lines(np.empty((0, 4), np.float32), *np.empty((5, 0), np.float32))
        columns = ([getattr(part, column.name) for part in parts] for column in fields(Lines))
        return Lines(*map(np.concatenate, columns))


def find_lines(grey: NDArray[np.uint8], mask: Mask | None = None) -> Lines:
    """Lines of print from about 7 to 150 pixels in font size. `mask` is `ink_mask(grey)`."""
    mask = ink_mask(grey) if mask is None else mask
    if not mask.any():
        return Lines.joined([])
    grey, blobs = np.ascontiguousarray(grey), find_blobs(mask)
    free = np.arange(len(blobs))
    level = _read(grey, blobs, free, 0)
    left = np.delete(free, level[1])
    if len(left) < max(MIN_BLOBS_TO_TURN, (1 - EXPLAINED) * len(blobs)):
        return level[0]
    if len(cells := _lone_cells(grey, mask, blobs, left)):
        return Lines.joined([level[0], cells])

    if len(level[1]) >= PLAINLY_LEVEL * len(blobs):
        return Lines.joined([level[0], _read(grey, blobs, left, np.pi / 2)[0]])

    # The direction that finds the most text has the first pick of the blobs.
    readings = {0.0: level, np.pi / 2: _read(grey, blobs, free, np.pi / 2)}
    slant = _slant(blobs, left)
    if FOLLOWED_SKEW < slant % (np.pi / 2) < np.pi / 2 - FOLLOWED_SKEW:
        # Narrow columns line up across their lines as well as along them.
        for angle in (slant, (slant + np.pi / 2) % np.pi):
            readings[angle] = _read(grey, blobs, free, angle)
    taken = np.zeros(len(blobs), np.bool_)
    found = []
    for lines, members, line_of in sorted(readings.values(), key=lambda read: -len(read[1])):
        clashes = np.bincount(line_of, taken[members], len(lines))
        clear = clashes * 4 <= np.bincount(line_of, minlength=len(lines))
        taken[members[clear[line_of]]] = True
        found.append(lines[clear])
    return Lines.joined(found)


def _read(
    grey: NDArray[np.uint8], blobs: Blobs, free: Ints, angle: float
) -> tuple[Lines, Ints, Ints]:
    """The lines in one direction, the blobs in them, and the line that each of those is in."""
    chains = find_chains(blobs.boxes(angle), free, angle)
    if not len(chains.first):
        return Lines.joined([]), free[:0], free[:0]
    axes, features = measure(grey, blobs, chains)
    aspect = axes.length / axes.height
    text = _is_text(text_odds(features), axes.height, aspect)
    text[text] = ~repeating(grey, axes[text])
    if not text.any():
        return Lines.joined([]), free[:0], free[:0]
    axes, aspect = axes[text], aspect[text]
    letters, words = densities(word_densities(grey, axes), features[text], aspect)
    cos, sin = abs(np.cos(axes.angle)), abs(np.sin(axes.angle))
    reach_x = axes.length / 2 * cos + axes.height * HALF_BOX * sin
    reach_y = axes.length / 2 * sin + axes.height * HALF_BOX * cos
    boxes = np.stack([axes.x - reach_x, axes.y - reach_y, axes.x + reach_x, axes.y + reach_y], 1)
    letters, words = letters * aspect, words * aspect + np.float32(END_WORDS)
    lines = Lines(boxes, axes.angle, axes.length, axes.height, letters, words)
    line_of = np.arange(len(lines)).repeat(chains.size[text])
    return lines, chains.blobs[text.repeat(chains.size)], line_of


def _lone_cells(grey: NDArray[np.uint8], mask: Mask, blobs: Blobs, among: Ints) -> Lines:
    """Rows of a table whose cells are a digit or two. They chain once the columns are closed up."""
    boxes = cells_among(blobs.boxes(0)[:, among])
    if not boxes.size:
        return Lines.joined([])
    columns, inside = closed_up(boxes, mask.shape)
    narrow = find_blobs(mask[:, columns] & inside)
    if not len(narrow):
        return Lines.joined([])
    rows = _read(np.ascontiguousarray(grey[:, columns]), narrow, np.arange(len(narrow)), 0)[0]
    rows.boxes[:, ::2] = columns.take(rows.boxes[:, ::2].astype(np.intp), mode="clip")
    # Each cell is a word, however short.
    cells = holds_centres(rows.boxes, boxes.T).sum(axis=1, dtype=np.float32)
    return replace(
        rows, letters=np.maximum(rows.letters, cells), words=np.minimum(cells, 2 * rows.words)
    )


def _is_text(odds: Floats, height: Floats, aspect: Floats) -> Mask:
    band = (3 * np.log2(height)).astype(np.intp)
    weight = aspect * (aspect >= PEER_ASPECT)
    text, peers = (
        np.convolve(np.bincount(band, part), np.ones(3))[band + 1]
        for part in (weight * (odds > 0), weight)
    )
    odds = odds + ODDS_AMONG_TEXT * ((text >= MUCH_TEXT) & (aspect >= LONG_ASPECT))
    is_text: Mask = odds >= np.interp(text / (peers + PEER_ASPECT), PEERS_THAT_ARE_TEXT, LEAST_ODDS)
    return is_text


def _slant(blobs: Blobs, among: Ints) -> float:
    """The direction, from 0 to pi, in which the blobs line up best."""
    start, top, end, bottom = blobs.boxes(0)[:, among]
    x, y = (start + end) / 2, (top + bottom) / 2
    # Neighbours, not a thin sample of the whole: only they are in the same lines.
    near = np.argsort(np.hypot(x - x[len(x) // 2], y - y[len(y) // 2]), kind="stable")
    x, y = x[near[:SLANT_SAMPLE]], y[near[:SLANT_SAMPLE]]
    angles = np.radians(np.arange(180, dtype=np.float32))[:, None]
    across = y * np.cos(angles) - x * np.sin(angles)
    across.sort(axis=1)
    size = np.sort(np.minimum(end - start, bottom - top))[len(among) // 2]
    crowding = np.log(across[:, 3:] - across[:, :-3] + size / 8).sum(axis=1)
    return float(angles[crowding.argmin(), 0])
