"""The paths that could be letters, going by their boxes and their numbers of points."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from textlayer.evidence.boxes import areas, centres, shorter_sides, sides
from textlayer.evidence.ink.chains import find_chains
from textlayer.evidence.ink.margins import ABOVE_HEADINGS, in_margin
from textlayer.model.glyphs import Floats, Ints, Mask
from textlayer.model.page import Page, once_per_page

# A path's points: a letter has more than a rectangle, and about this many on average.
MIN_LETTER_POINTS, LETTER_POINTS = 10, 25
# A path with sides over this many points, and fewer than the second number of points on it, is one
# large letter, as of a watermark.
LARGE_LETTER, LARGE_LETTER_POINTS = 12, 150
# An outlined heading has this many letters in a row, and they differ, as markers do not.
MIN_HEADING_LETTERS, MIN_DISTINCT_SHAPES = 12, 6
# A heading's ink is at least this tall, in ems of the page's usual text.
HEADING_HEIGHT = 0.65
# Path boxes are chained on a page scaled to this many units, where letters have a usual size.
CHAINING_SIZE = 1500
# A plotter or a tracer builds a letter of about so many plain pieces, each within the second
# number of points. Most of a table's rules are longer, and its corners smaller than the third.
PIECES_PER_LETTER, MAX_PIECE, MIN_PIECE = 3, 12, 1.1


@dataclass(frozen=True)
class Outlines:
    """Columns with a row for each path, which may be a letter, a word or a whole passage."""

    boxes: Floats
    points: Ints

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, which: Mask | Ints) -> Outlines:
        return Outlines(self.boxes[which], self.points[which])

    @property
    def letters(self) -> Floats:
        letters: Floats = np.maximum(self.points / LETTER_POINTS, 1, dtype=np.float32)
        large = shorter_sides(self.boxes) > LARGE_LETTER
        letters[large & (self.points < LARGE_LETTER_POINTS)] = 1
        return letters


@once_per_page
def all_paths(page: Page) -> Outlines:
    """The fills and strokes that land on the page."""
    boxes = page.path_boxes
    return Outlines(boxes, page.path_points)[areas(boxes) > 0]


@once_per_page
def letter_shapes(page: Page) -> Outlines:
    paths = all_paths(page)
    shapes = paths[paths.points >= MIN_LETTER_POINTS]
    if len(set(shapes.points.tolist())) >= MIN_DISTINCT_SHAPES:
        return shapes
    # Bullets, markers or rounded boxes, unless one path holds many letters.
    return shapes[shapes.points >= MIN_DISTINCT_SHAPES * LETTER_POINTS]


def letters_in_paths(page: Page, needed: float) -> tuple[Floats, float]:
    """The boxes of the paths that could be text, and how many letters those in the body make.

    Short strokes and small rectangles count only if they could make half of the `needed` letters.
    """
    many = page.path_count >= PIECES_PER_LETTER * needed / 2
    if not many and page.path_points.max(initial=0) < MIN_LETTER_POINTS:
        return page.strokes.box[:0], 0
    shapes = letter_shapes(page)
    boxes, letters = shapes.boxes, float(shapes.letters[~in_margin(page, shapes.boxes)].sum())
    if many:
        paths = all_paths(page)
        size = np.maximum(*sides(paths.boxes).T)
        pieces = paths[(paths.points < MIN_LETTER_POINTS) & (size > MIN_PIECE) & (size < MAX_PIECE)]
        pieces = pieces[_are_crowded(pieces.boxes)]
        if (in_pieces := len(pieces) / PIECES_PER_LETTER) >= needed / 2:
            return np.concatenate([boxes, pieces.boxes]), letters + in_pieces
    return boxes, letters


def _are_crowded(boxes: Floats) -> Mask:
    """The pieces of a letter lie together, and a drawing's dashes, ticks and stipple do not."""
    x, y = (centres(boxes) // MAX_PIECE).T
    _, square, counts = np.unique(x + 1j * y, return_inverse=True, return_counts=True)
    return np.asarray(counts[square] > PIECES_PER_LETTER)


def heading_height(page: Page) -> float:
    """The least height of a heading's ink, in points."""
    sizes = np.sort(page.sizes)
    return HEADING_HEIGHT * float(sizes[len(sizes) // 2]) if len(sizes) else 0


def outlined_headings(page: Page) -> Outlines:
    """The paths that line up as a heading does."""
    shapes = letter_shapes(page)
    if shapes.letters.sum() < MIN_HEADING_LETTERS:
        return shapes[shapes.points[:0]]
    scale = np.float32(CHAINING_SIZE / max(page.width, page.height))
    chains = find_chains(shapes.boxes.T * scale, np.arange(len(shapes)), 0)
    shapes = shapes[chains.blobs]
    if not len(shapes):
        return shapes
    start, top, end, bottom = chains.boxes
    # A path may be a word or a line, but holds no more letters than fit along it.
    letters = chains.total(np.minimum(shapes.letters, 2 * (end - start) / (bottom - top)))
    changes = chains.total(shapes.points != np.roll(shapes.points, 1))
    varied = (changes >= MIN_DISTINCT_SHAPES) | (letters >= 3 * chains.size)
    in_body = chains.total(~in_margin(page, shapes.boxes, ABOVE_HEADINGS)) > 0
    tall = np.maximum.reduceat(bottom - top, chains.first) >= heading_height(page) * scale
    return shapes[(varied & in_body & tall & (letters >= MIN_HEADING_LETTERS)).repeat(chains.size)]
