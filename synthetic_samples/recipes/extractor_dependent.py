import pymupdf

from synthetic_samples.lettering import (
    CHINESE,
    Pen,
)
from synthetic_samples.typeset import new_document


def faulty() -> pymupdf.Document:
    """A predefined CMap, and no ToUnicode."""
    document = new_document()
    document[0].insert_text((72, 72), [CHINESE[:21], CHINESE[21:]], fontname="china-s")
    return document


def sound() -> pymupdf.Document:
    return Pen("cjk").write(CHINESE)
