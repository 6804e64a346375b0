import pymupdf

from synthetic_samples.recipes import private_use_characters
from synthetic_samples.typeset import prose


def faulty() -> pymupdf.Document:
    return private_use_characters.faulty()


def sound() -> pymupdf.Document:
    """Few letters, but dot leaders are printable."""
    titles = ("Tickets", "Timetable", "Bicycles", "Lost property")
    return prose("\n".join(f"{title:.<60}{4 * n + 3}" for n, title in enumerate(titles)))
