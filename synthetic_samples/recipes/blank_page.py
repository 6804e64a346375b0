import pymupdf

from synthetic_samples.typeset import new_document, prose


def faulty() -> pymupdf.Document:
    return new_document()


def sound() -> pymupdf.Document:
    return prose("This page is left blank on purpose.")
