import pymupdf

from synthetic_samples.strange_face import in_strange_face
from synthetic_samples.typeset import PROSE, new_document, write


def faulty() -> pymupdf.Document:
    """Sound prose in a face too ornate to read."""
    return in_strange_face(PROSE)


def sound() -> pymupdf.Document:
    """The same prose in bold italics."""
    document = new_document()
    write(document[0], font="tibi")
    return document
