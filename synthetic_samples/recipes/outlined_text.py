import pymupdf

from synthetic_samples.pictures import draw_markers, outlines_of
from synthetic_samples.typeset import PROSE, prose


def faulty() -> pymupdf.Document:
    return outlines_of(prose(PROSE[:104]))


def sound() -> pymupdf.Document:
    document = prose(PROSE[:104])
    draw_markers(document[0])
    return document
