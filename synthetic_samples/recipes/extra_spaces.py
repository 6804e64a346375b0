import pymupdf

from synthetic_samples.lettering import (
    Pen,
)
from synthetic_samples.typeset import PROSE


def faulty() -> pymupdf.Document:
    return Pen().write(PROSE, state="3 Tc")


def sound() -> pymupdf.Document:
    """Only a heading is spaced out."""
    pen = Pen()
    pen.write("TIMETABLE", state="4 Tc")
    return pen.write(PROSE, row=2)
