import pymupdf

from synthetic_samples.lettering import (
    HEBREW,
    Pen,
    from_the_left,
)


def faulty() -> pymupdf.Document:
    """Drawn from the left in reading order, by a program that knows no other direction."""
    return Pen("hebrew").write(HEBREW)


def sound() -> pymupdf.Document:
    return Pen("hebrew").write(from_the_left(HEBREW))
