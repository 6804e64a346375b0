import pymupdf

from synthetic_samples.ocr import recognised
from synthetic_samples.typeset import prose


def faulty() -> pymupdf.Document:
    return recognised()


def sound() -> pymupdf.Document:
    return prose()
