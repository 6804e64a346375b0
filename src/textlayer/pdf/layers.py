"""Optional content: the layers that a viewer leaves off, and most extractors read."""

from itertools import chain
from typing import Any

from pymupdf import mupdf

from textlayer.pdf import objects
from textlayer.pdf.objects import PdfObject

# Past this many layers, asking about each on every page would cost more than a second pass.
MAX_LAYERS_ASKED = 200


def may_hide_content(page: Any) -> bool:
    """Whether the document has a layer that is off, or the page a condition that is not met."""
    page = mupdf.pdf_page_from_fz_page(page)
    document = page.doc()
    layers = objects.get(mupdf.pdf_trailer(document), "Root/OCProperties/OCGs")
    count = mupdf.pdf_array_len(layers)
    if not count or count > MAX_LAYERS_ASKED:
        return bool(count)
    resources = mupdf.pdf_dict_get_inheritable(page.obj(), mupdf.PDF_ENUM_NAME_Resources)
    conditions = chain(
        objects.elements(layers),
        objects.values(objects.get(resources, "Properties")),
        (objects.get(form, "OC") for form in objects.values(objects.get(resources, "XObject"))),
    )
    return any(_is_off(document, condition) for condition in conditions)


def run_all_layers(page: Any, device: Any) -> None:
    """MuPDF hides no layer from a run that has no usage."""
    page = mupdf.pdf_page_from_fz_page(page)
    mupdf.pdf_run_page_contents_with_usage(page, device, mupdf.FzMatrix(), None, mupdf.FzCookie())


def _is_off(document: Any, condition: PdfObject) -> bool:
    return bool(mupdf.ll_pdf_is_ocg_hidden(document.m_internal, None, "View", condition.m_internal))
