import pymupdf

from synthetic_samples.stories import book, story

OUTPUT = "![](page-1.png)\n\n![](page-2.png)\n"
SOUND_OUTPUT = f"{story(1)}\n\n![](page-1.png)\n\n{story(2)}\n"


def faulty() -> pymupdf.Document:
    return book(2)


def sound() -> pymupdf.Document:
    return faulty()
