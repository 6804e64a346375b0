import pymupdf

from synthetic_samples.lettering import (
    Pen,
)
from synthetic_samples.typeset import PROSE


def faulty() -> pymupdf.Document:
    pen = Pen()
    pen.write(PROSE)
    return pen.write(PROSE, left=72.3)


def sound() -> pymupdf.Document:
    """Bold by filling and stroking, which draws each glyph twice but says it once."""
    return Pen().write(PROSE, state="2 Tr 0.3 w")
