import pymupdf

from synthetic_samples.font_maps import write_remapped
from synthetic_samples.typeset import PROSE, new_document, write


def faulty() -> pymupdf.Document:
    """A font whose letters are shifted by three, below a sound one."""
    document = new_document()
    write(document[0], font="helv")
    write_remapped(document[0], lambda c: chr(ord(c) + 3) if c.isalpha() else c, top=200)
    return document


def sound() -> pymupdf.Document:
    """Capitals that say they are lower case, as small capitals do."""
    document = new_document()
    write_remapped(
        document[0],
        str.lower,
        PROSE.upper(),
    )
    return document
