import pymupdf

from synthetic_samples.stories import story
from synthetic_samples.typeset import PROSE, prose

OUTPUT = story(1, sentences=40)
SOUND_OUTPUT = ". ".join(reversed(PROSE.split(". ")))


def faulty() -> pymupdf.Document:
    return prose()


def sound() -> pymupdf.Document:
    return faulty()
