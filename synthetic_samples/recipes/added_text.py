import pymupdf

from synthetic_samples.typeset import PROSE, prose

OUTPUT = PROSE * 3
SOUND_OUTPUT = f"Page 1 of 1\n\n{PROSE}"


def faulty() -> pymupdf.Document:
    return prose()


def sound() -> pymupdf.Document:
    return faulty()
