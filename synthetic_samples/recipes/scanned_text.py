import pymupdf

from synthetic_samples.typeset import prose, scan_of


def faulty() -> pymupdf.Document:
    return scan_of(prose())


def sound() -> pymupdf.Document:
    return prose()
