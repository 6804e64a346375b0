import pymupdf

from synthetic_samples.typeset import prose


def form(value: str) -> pymupdf.Document:
    document = prose("Claim for lost property\n\nWhat did you lose?")
    widget = pymupdf.Widget()
    widget.field_type = pymupdf.PDF_WIDGET_TYPE_TEXT
    widget.field_name = "item"
    widget.field_value = value
    widget.rect = pymupdf.Rect(72, 120, 400, 140)
    document[0].add_widget(widget)
    return document


def faulty() -> pymupdf.Document:
    return form("A green umbrella with a wooden handle")


def sound() -> pymupdf.Document:
    return form("")
