"""Reads a page's annotations and form fields."""

from itertools import pairwise
from typing import Any

from pymupdf import mupdf

from textlayer.model.findings import Box
from textlayer.model.page import Annotation
from textlayer.pdf import objects

_NOT_SHOWN = mupdf.PDF_ANNOT_IS_HIDDEN | mupdf.PDF_ANNOT_IS_NO_VIEW
_TICK_FIELDS = (mupdf.PDF_WIDGET_TYPE_CHECKBOX, mupdf.PDF_WIDGET_TYPE_RADIOBUTTON)
_TEXT_FIELDS = (
    mupdf.PDF_WIDGET_TYPE_TEXT,
    mupdf.PDF_WIDGET_TYPE_COMBOBOX,
    mupdf.PDF_WIDGET_TYPE_LISTBOX,
)


def on_page(page: Any) -> list[Any]:
    """MuPDF's annotations and then its widgets, in the order in which it draws them."""
    page, found = mupdf.pdf_page_from_fz_page(page), []
    for first, following in (
        (mupdf.pdf_first_annot, mupdf.pdf_next_annot),
        (mupdf.pdf_first_widget, mupdf.pdf_next_widget),
    ):
        annotation = first(page)
        while annotation.m_internal:
            found.append(annotation)
            annotation = following(annotation)
    return found


def run(annotation: Any, device: Any) -> None:
    mupdf.pdf_run_annot(annotation, device, mupdf.FzMatrix(), mupdf.FzCookie())


def describe(annotations: list[Any], part_ends: list[int]) -> list[Annotation]:
    """`part_ends` has the last place in the painting order of the contents, then of each one."""
    found = []
    for annotation, (before, last) in zip(annotations, pairwise(part_ends), strict=True):
        subtype = mupdf.pdf_string_from_annot_type(mupdf.pdf_annot_type(annotation))
        # A mark for redaction says what was meant to go, whether or not a viewer shows it.
        if subtype == "Redact" or not mupdf.pdf_annot_flags(annotation) & _NOT_SHOWN:
            text = " ".join(objects.readable(_text(annotation, subtype)).split())
            orders, ticked = range(before + 1, last + 1), subtype == "Widget" and _is_on(annotation)
            found.append(Annotation(subtype, _boxes(annotation), orders, text, ticked))
    return found


def _boxes(annotation: Any) -> tuple[Box, ...]:
    has_quads = mupdf.pdf_annot_has_quad_points(annotation)
    rects = [
        mupdf.fz_rect_from_quad(mupdf.pdf_annot_quad_point(annotation, nth))
        for nth in range(mupdf.pdf_annot_quad_point_count(annotation) if has_quads else 0)
    ]
    return tuple((r.x0, r.y0, r.x1, r.y1) for r in rects or [mupdf.pdf_bound_annot(annotation)])


def _is_on(widget: Any) -> bool:
    state = objects.name(mupdf.pdf_annot_obj(widget), "AS")
    return state not in ("", "Off") and mupdf.pdf_widget_type(widget) in _TICK_FIELDS


def _text(annotation: Any, subtype: str) -> str:
    if subtype == "FreeText":
        return str(mupdf.pdf_annot_contents(annotation))
    if subtype == "Widget" and mupdf.pdf_widget_type(annotation) in _TEXT_FIELDS:
        is_password = mupdf.pdf_annot_field_flags(annotation) & mupdf.PDF_TX_FIELD_IS_PASSWORD
        return "" if is_password else str(mupdf.pdf_annot_field_value(annotation))
    return ""
