import pymupdf

from synthetic_samples.lettering import (
    LIGATURES,
    Pen,
    as_letters,
)


def faulty() -> pymupdf.Document:
    return Pen(says=dict.fromkeys("ﬀﬁﬂﬃ", "\0")).write(LIGATURES)


def sound() -> pymupdf.Document:
    return Pen(says=as_letters).write(LIGATURES)
