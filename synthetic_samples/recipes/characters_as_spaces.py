import pymupdf

from synthetic_samples.lettering import (
    Pen,
)
from synthetic_samples.typeset import PROSE


def faulty() -> pymupdf.Document:
    return Pen(says={".": " "}).write(PROSE)


def sound() -> pymupdf.Document:
    """Only the bullets copy as spaces."""
    return Pen(says={"•": " "}).write(
        "• Queue by the yellow gate.\n• Keep dogs on a lead.\n• Ask at the kiosk for lost property."
    )
