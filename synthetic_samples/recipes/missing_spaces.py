import pymupdf

from synthetic_samples.lettering import (
    Pen,
    lines_of,
)
from synthetic_samples.typeset import PROSE


def with_gaps(gap: float) -> pymupdf.Document:
    """Gaps of so many ems in place of spaces."""
    pen = Pen()
    for row, line in enumerate(lines_of(PROSE)):
        pen.line(pen.show(*(part for word in line.split() for part in (word, gap))), row)
    return pen.document


def faulty() -> pymupdf.Document:
    return with_gaps(0.08)


def sound() -> pymupdf.Document:
    return with_gaps(0.25)
