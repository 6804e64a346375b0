from collections.abc import Callable

import pymupdf

from synthetic_samples.lettering import (
    Pen,
    lines_of,
)
from synthetic_samples.typeset import PROSE

ROWS = 9


def in_columns(order: Callable[[int], int]) -> pymupdf.Document:
    """Two columns, whose lines are drawn in the order of some key on their numbers."""
    pen = Pen()
    lines = lines_of(f"{PROSE} {PROSE}", 44)[: 2 * ROWS]
    for number in sorted(range(len(lines)), key=order):
        column, row = divmod(number, ROWS)
        pen.line(pen.show(lines[number]), row, 72 + 240 * column)
    return pen.document


def faulty() -> pymupdf.Document:
    return in_columns(lambda number: number % ROWS)


def sound() -> pymupdf.Document:
    return in_columns(lambda number: number)
