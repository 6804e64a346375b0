import pymupdf

from synthetic_samples.ocr import UPSIDE_DOWN, recognised


def faulty() -> pymupdf.Document:
    return recognised(UPSIDE_DOWN)


def sound() -> pymupdf.Document:
    return recognised()
