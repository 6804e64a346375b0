import pymupdf

from synthetic_samples.typeset import PROSE, new_document


def named(font_name: str) -> pymupdf.Document:
    document = new_document()
    document[0].insert_textbox((72, 72, 520, 300), PROSE, fontname="helv")
    document.xref_set_key(document[0].get_fonts()[0][0], "BaseFont", f"/{font_name}")
    return document


def faulty() -> pymupdf.Document:
    return named("HarbourSans")


def sound() -> pymupdf.Document:
    """One of the standard fonts, which every reader has."""
    return named("Helvetica")
