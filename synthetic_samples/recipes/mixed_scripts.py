import pymupdf

from synthetic_samples.lettering import RUSSIAN, Pen
from synthetic_samples.typeset import PROSE


def faulty() -> pymupdf.Document:
    """Three Latin letters say their Cyrillic twins."""
    return Pen(says={"a": "\u0430", "e": "\u0435", "o": "\u043e"}).write(PROSE)


def sound() -> pymupdf.Document:
    """Three alphabets on a page, each in words of its own or in a formula."""
    return Pen().write(f"{RUSSIAN}\nPDF-файл и Wi-Fi-сеть: ΔT, ΔH, ΔABC, 5 kΩ, 3 μm.\n{PROSE}")
