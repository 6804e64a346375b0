import pymupdf

from synthetic_samples.stories import book, story

OUTPUT = f"{story(1)}\n\n{story(3)}"
SOUND_OUTPUT = f"{story(3)}\n\n{story(1)}\n\n{story(2)}"


def faulty() -> pymupdf.Document:
    return book(3)


def sound() -> pymupdf.Document:
    return faulty()
