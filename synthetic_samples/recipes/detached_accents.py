import pymupdf

from synthetic_samples.lettering import (
    Pen,
)
from synthetic_samples.typeset import PROSE, prose


def faulty() -> pymupdf.Document:
    pen = Pen()
    pen.write(PROSE, row=1)
    accent = ("´", -(pen.width("´") + pen.width("e")) / 2)
    return pen.line(
        pen.show("La taxe est pr", *accent, "elev", *accent, "ee au d", *accent, "epart.")
    )


def sound() -> pymupdf.Document:
    """Accents as quotation marks and apostrophes, beside letters and not over them."""
    return prose("Type `ferry´ to list the crossings. It´s quicker than the café´s notice board.")
