import pymupdf

from synthetic_samples.lettering import (
    ARABIC,
    Pen,
    as_letters,
    from_the_left,
    joined,
)


def faulty() -> pymupdf.Document:
    return Pen("arabic").write(from_the_left(joined(ARABIC)))


def sound() -> pymupdf.Document:
    return Pen("arabic", as_letters).write(from_the_left(joined(ARABIC)))
