import pymupdf

from synthetic_samples.typeset import new_document, prose, write


def faulty() -> pymupdf.Document:
    """A one-line letter. It is noted, and passes."""
    return prose("Thank you for the flowers.")


def sound() -> pymupdf.Document:
    """A blank divider between full pages."""
    document = new_document(3)
    write(document[0])
    write(document[2])
    return document
