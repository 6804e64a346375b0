import pymupdf

from synthetic_samples.typeset import PROSE, prose

OUTPUT = PROSE.replace("costs 12", "costs 17")
SOUND_OUTPUT = PROSE.replace("costs 12", "costs\n**12**")


def faulty() -> pymupdf.Document:
    return prose()


def sound() -> pymupdf.Document:
    return faulty()
