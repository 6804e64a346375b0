import pymupdf

from synthetic_samples.typeset import PROSE, prose

OUTPUT = None
SOUND_OUTPUT = PROSE


def faulty() -> pymupdf.Document:
    return prose()


def sound() -> pymupdf.Document:
    return faulty()
