import pymupdf

from synthetic_samples.font_maps import write_remapped
from synthetic_samples.typeset import new_document, prose


def faulty() -> pymupdf.Document:
    document = new_document()
    write_remapped(document[0], lambda c: c if c == " " else chr(0xF000 + ord(c)))
    return document


def sound() -> pymupdf.Document:
    """Rare characters, but real ones."""
    return prose("The ﬁrst ferry † leaves at 7 ± 1 o’clock, and § 4 of the rules sets its fare.")
