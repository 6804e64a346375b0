import pymupdf

from synthetic_samples.lettering import (
    ARABIC,
    Pen,
    as_letters,
    from_the_left,
    joined,
)

JUSTIFIED = ARABIC.replace("س", "ســــ")


def faulty() -> pymupdf.Document:
    pen = Pen("arabic", lambda form: "و" if form == "ـ" else as_letters(form))
    return pen.write(from_the_left(joined(JUSTIFIED)))


def sound() -> pymupdf.Document:
    """The strokes copy as the tatweel, which is what they are."""
    return Pen("arabic", as_letters).write(from_the_left(joined(JUSTIFIED)))
