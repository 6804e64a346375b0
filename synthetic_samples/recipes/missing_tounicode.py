import pymupdf

from synthetic_samples.recipes import unmapped_characters
from synthetic_samples.typeset import prose


def faulty() -> pymupdf.Document:
    return unmapped_characters.sound()


def sound() -> pymupdf.Document:
    """A font without a map is listed in the resources, but never drawn."""
    document = prose()
    document[0].insert_font(fontname="cour")
    return document
