import re

import pymupdf

from synthetic_samples.lettering import (
    HINDI,
    Pen,
    with_actual_text,
)


def faulty() -> pymupdf.Document:
    """The vowel i is drawn, and so copied, before its consonant."""
    return Pen("devanagari").write(re.sub("(.)ि", r"ि\1", HINDI))


def sound() -> pymupdf.Document:
    """The same drawing, with ActualText to give each such syllable's order."""
    pen = Pen("devanagari")
    parts = filter(None, re.split("(.ि)", HINDI))
    return pen.line(
        " ".join(
            with_actual_text(pen.show(part[::-1]), part) if part.endswith("ि") else pen.show(part)
            for part in parts
        )
    )
