"""Reads the text that a page keeps in form fields and free-text annotations."""

from collections.abc import Iterator
from typing import Any

from pymupdf import mupdf

from textlayer.model.page import FormText
from textlayer.pdf import objects

_NOT_SHOWN = mupdf.PDF_ANNOT_IS_HIDDEN | mupdf.PDF_ANNOT_IS_NO_VIEW
_TEXT_FIELDS = (
    mupdf.PDF_WIDGET_TYPE_TEXT,
    mupdf.PDF_WIDGET_TYPE_COMBOBOX,
    mupdf.PDF_WIDGET_TYPE_LISTBOX,
)


def read_form_texts(page: Any) -> list[FormText]:
    found = []
    for annotation, text, is_field in _texts(mupdf.pdf_page_from_fz_page(page)):
        if text.strip() and not mupdf.pdf_annot_flags(annotation) & _NOT_SHOWN:
            rect = mupdf.pdf_bound_annot(annotation)
            box = (rect.x0, rect.y0, rect.x1, rect.y1)
            found.append(FormText(box, " ".join(objects.readable(text).split()), is_field))
    return found


def _texts(page: Any) -> Iterator[tuple[Any, str, bool]]:
    widget = mupdf.pdf_first_widget(page)
    while widget.m_internal:
        is_password = mupdf.pdf_annot_field_flags(widget) & mupdf.PDF_TX_FIELD_IS_PASSWORD
        if mupdf.pdf_widget_type(widget) in _TEXT_FIELDS and not is_password:
            yield widget, mupdf.pdf_annot_field_value(widget), True
        widget = mupdf.pdf_next_widget(widget)
    annotation = mupdf.pdf_first_annot(page)
    while annotation.m_internal:
        if mupdf.pdf_annot_type(annotation) == mupdf.PDF_ANNOT_FREE_TEXT:
            yield annotation, mupdf.pdf_annot_contents(annotation), False
        annotation = mupdf.pdf_next_annot(annotation)
