import pymupdf

from synthetic_samples.lettering import Pen, Says, with_actual_text
from synthetic_samples.typeset import PROSE


def replaced(shown: str, actual: str, says: Says | None = None) -> pymupdf.Document:
    """A line with an ActualText span, in a font of its own, under some prose."""
    pen = Pen("helv", says, Pen().write(PROSE))
    return pen.line(with_actual_text(pen.show(shown), actual), row=8)


def faulty() -> pymupdf.Document:
    return replaced("The deposit is 150 crowns.", "The deposit is 750 crowns.")


def sound() -> pymupdf.Document:
    """Here the map is wrong, and the ActualText repairs it."""
    return replaced("The deposit is 750 crowns.", "The deposit is 750 crowns.", {"w": "x"})
