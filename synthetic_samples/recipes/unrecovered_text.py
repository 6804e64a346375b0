import pymupdf

from synthetic_samples.typeset import PROSE, prose, scan_of

OUTPUT = "\f"
SOUND_OUTPUT = PROSE


def faulty() -> pymupdf.Document:
    return scan_of(prose())


def sound() -> pymupdf.Document:
    return faulty()
