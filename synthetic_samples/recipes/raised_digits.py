import pymupdf

from synthetic_samples.lettering import Pen
from synthetic_samples.typeset import PROSE


def raised(
    before: str, mark: str, after: str, size: float = 7, rise: float = 4
) -> pymupdf.Document:
    pen = Pen()
    pen.write(PROSE, row=2)
    return pen.line(f"{pen.show(before)} {pen.shifted(mark, size, rise)} {pen.show(after)}")


def faulty() -> pymupdf.Document:
    return raised("A litre holds 4 × 10", "6", " cells.")


def sound() -> pymupdf.Document:
    """A footnote mark after a word."""
    return raised("A litre holds 4 million cells", "6", ".")
