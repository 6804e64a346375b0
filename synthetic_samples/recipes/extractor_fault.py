import pymupdf

from synthetic_samples.typeset import PROSE, new_document, prose

OPTIONS = {"extractor": "pypdf"}


def faulty() -> pymupdf.Document:
    """The text is in a free-text annotation, which pypdf does not read."""
    document = new_document()
    document[0].add_freetext_annot(pymupdf.Rect(72, 150, 520, 400), PROSE)
    return document


def sound() -> pymupdf.Document:
    return prose()
