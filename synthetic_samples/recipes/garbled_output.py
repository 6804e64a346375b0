import pymupdf

from synthetic_samples.font_maps import write_remapped
from synthetic_samples.typeset import PROSE, new_document


def _shifted(character: str) -> str:
    return chr(ord(character) + 3) if character.isalpha() else character


OUTPUT = "".join(map(_shifted, PROSE))
SOUND_OUTPUT = PROSE  # as OCR would read it


def faulty() -> pymupdf.Document:
    document = new_document()
    write_remapped(document[0], _shifted)
    return document


def sound() -> pymupdf.Document:
    return faulty()
