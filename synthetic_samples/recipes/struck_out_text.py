import pymupdf

from synthetic_samples.lettering import Pen
from synthetic_samples.typeset import PROSE

CLAUSE = "A member shall not be liable for damage to the quay."


def ruled(words: str, height: float, font: str = "tiro", as_fill: bool = False) -> pymupdf.Document:
    """The clause, with a line along some of its words so many ems above the baseline."""
    pen = Pen(font)
    pen.write(PROSE, row=2)
    page = pen.write(CLAUSE)[0]
    left = 72 + 11 * pen.width(CLAUSE[: CLAUSE.index(words)])
    right, y = left + 11 * pen.width(words), 72 - 11 * height
    if as_fill:
        page.draw_rect((left, y - 0.3, right, y + 0.3), color=None, fill=0)
    else:
        page.draw_line((left, y), (right, y), width=0.6)
    return pen.document


def faulty() -> pymupdf.Document:
    return ruled("not", 0.27)


def sound() -> pymupdf.Document:
    """The same line, under the word."""
    return ruled("not", -0.12)
