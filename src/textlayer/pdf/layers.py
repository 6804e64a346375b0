"""Optional content: the layers that a viewer leaves off, and most extractors read."""

from collections.abc import Iterable
from typing import Any

from pymupdf import mupdf

from textlayer.pdf import objects
from textlayer.pdf.objects import PdfObject


def may_hide_content(page: Any, document_memo: dict[object, Any]) -> bool:
    """Whether the document has a layer that is off, or the page a condition that is not met."""
    dictionary = mupdf.pdf_page_from_fz_page(page).obj()
    document = mupdf.pdf_get_bound_document(dictionary)
    if may_hide_content not in document_memo:
        layers = objects.get(mupdf.pdf_trailer(document), "Root/OCProperties/OCGs")
        document_memo[may_hide_content] = _any_off(document, objects.elements(layers))
    resources = mupdf.pdf_dict_get_inheritable(dictionary, mupdf.PDF_ENUM_NAME_Resources)
    conditions = objects.values(objects.get(resources, "Properties"))
    return document_memo[may_hide_content] or _any_off(document, conditions)


def run_all_layers(page: Any, device: Any) -> None:
    """MuPDF hides no layer from a run that has no usage."""
    page = mupdf.pdf_page_from_fz_page(page)
    mupdf.pdf_run_page_contents_with_usage(page, device, mupdf.FzMatrix(), None, mupdf.FzCookie())


def _any_off(document: Any, conditions: Iterable[PdfObject]) -> bool:
    return any(
        mupdf.ll_pdf_is_ocg_hidden(document.m_internal, None, "View", condition.m_internal)
        for condition in conditions
    )
