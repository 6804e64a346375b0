import pymupdf

from synthetic_samples.font_maps import write_remapped
from synthetic_samples.typeset import PROSE, new_document

_TEXT = PROSE + " In January the water is at \u22123 degrees."


def _page(minus: str) -> pymupdf.Document:
    document = new_document()
    write_remapped(document[0], lambda c: minus if c == "\u2212" else c, _TEXT)
    return document


def faulty() -> pymupdf.Document:
    """A minus sign that says 2, so that -3 copies as 23."""
    return _page("2")


def sound() -> pymupdf.Document:
    """A minus sign that says it is a hyphen."""
    return _page("-")
