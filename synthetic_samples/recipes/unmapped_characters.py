import pymupdf

from synthetic_samples.font_maps import remove_to_unicode
from synthetic_samples.typeset import PROSE, new_document, write


def faulty() -> pymupdf.Document:
    """Three pages, the second in a font that has lost its map."""
    document = new_document(3)
    write(document[0])
    remove_to_unicode(document, write(document[1], font="helv"))
    write(document[2])
    return document


def sound() -> pymupdf.Document:
    """No ToUnicode either, but a standard encoding does its work."""
    document = new_document()
    document[0].insert_textbox((72, 72, 520, 300), PROSE, fontname="helv")
    return document
