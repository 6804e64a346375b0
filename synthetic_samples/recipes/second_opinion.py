import pymupdf

from synthetic_samples.typeset import PROSE, prose

OUTPUT = PROSE
SOUND_OUTPUT = PROSE
ANSWER, SOUND_ANSWER = "DEBRIS", "CONTENT"


def faulty() -> pymupdf.Document:
    return prose()


def sound() -> pymupdf.Document:
    return faulty()
