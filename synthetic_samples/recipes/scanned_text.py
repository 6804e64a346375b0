import pymupdf

from synthetic_samples.pictures import landscape
from synthetic_samples.typeset import prose, scan_of, write


def faulty() -> pymupdf.Document:
    return scan_of(prose())


def sound() -> pymupdf.Document:
    document = landscape()
    write(document[0])
    return document
