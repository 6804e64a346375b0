import pymupdf

from synthetic_samples.lettering import (
    Pen,
)
from synthetic_samples.typeset import PROSE


def faulty() -> pymupdf.Document:
    text = f"{PROSE}\nIn January the quay can be as cold as -12 degrees."
    return Pen(says={"-": "\xad"}).write(text)


def sound() -> pymupdf.Document:
    """Hyphens that only break words at the ends of lines."""
    return Pen(says={"-": "\xad"}).write(
        "The harbour office opens at seven on week-\ndays, and passen-\n"
        "gers should queue by the yel-\nlow gate."
    )
