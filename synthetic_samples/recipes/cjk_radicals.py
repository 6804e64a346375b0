import pymupdf

from synthetic_samples.lettering import (
    CHINESE,
    Pen,
)


def faulty() -> pymupdf.Document:
    return Pen("cjk", {"方": "⽅", "一": "⼀", "人": "⼈"}).write(CHINESE)


def sound() -> pymupdf.Document:
    """Radicals as the subject of the text."""
    return Pen("cjk", {"亻": "⺅", "氵": "⺡"}).write(f"{CHINESE}\n部首：「亻」、「氵」。")
