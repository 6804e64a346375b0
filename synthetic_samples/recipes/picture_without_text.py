import pymupdf

from synthetic_samples.pictures import landscape
from synthetic_samples.typeset import write


def faulty() -> pymupdf.Document:
    return landscape()


def sound() -> pymupdf.Document:
    document = landscape()
    write(document[0], "The hills above the harbour, in winter.")
    return document
