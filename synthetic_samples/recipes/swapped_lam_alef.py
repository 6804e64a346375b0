import pymupdf

from synthetic_samples.lettering import (
    ARABIC,
    Pen,
    as_letters,
    from_the_left,
    joined,
)

TEXT = f"{ARABIC}\nخلال ثلاثين دقيقة والسلام عليكم"


def faulty() -> pymupdf.Document:
    pen = Pen("arabic", as_letters)
    return pen.write(from_the_left(joined(TEXT).replace("ﻠﺎ", "ﻼ")))


def sound() -> pymupdf.Document:
    """Lam and alef as two glyphs."""
    return Pen("arabic", as_letters).write(from_the_left(joined(TEXT)))
