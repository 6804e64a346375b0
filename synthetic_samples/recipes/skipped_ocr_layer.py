import pymupdf

from synthetic_samples.recipes import ocr_layer
from synthetic_samples.typeset import PROSE

OUTPUT = "<!-- image -->"
SOUND_OUTPUT = PROSE


def faulty() -> pymupdf.Document:
    return ocr_layer.faulty()


def sound() -> pymupdf.Document:
    return faulty()
