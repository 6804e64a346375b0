import pymupdf

from synthetic_samples.typeset import PROSE, prose

OUTPUT = PROSE.replace(" ", "")
SOUND_OUTPUT = PROSE.replace("bicycles", "bi-\ncycles")


def faulty() -> pymupdf.Document:
    return prose()


def sound() -> pymupdf.Document:
    return faulty()
