"""Reads what a file says of itself, outside its pages."""

import re
from contextlib import suppress
from typing import Any

from pymupdf import mupdf

from textlayer.model.document import Catalog
from textlayer.pdf import objects
from textlayer.pdf.inventory import document_extras
from textlayer.pdf.objects import PdfObject
from textlayer.pdf.page_labels import page_labels

MOST_TAG_CHARACTERS = 35  # as long as a language tag need be, by RFC 5646
_DYNAMIC_RENDER = re.compile(rb"<dynamicRender\s*>\s*required")


def read_catalog(document: Any) -> Catalog:
    """Also corrects a page count that is too low, so that every page can be loaded."""
    root = objects.get(mupdf.pdf_trailer(document), "Root")
    uncounted_pages = _correct_page_count(document, objects.get(root, "Pages"))
    inventory = document_extras(document)
    xfa = objects.get(root, "AcroForm/XFA")
    has_xfa = objects.exists(xfa)
    xfa_only = has_xfa and not mupdf.pdf_array_len(objects.get(root, "AcroForm/Fields"))
    return Catalog(
        page_count=mupdf.pdf_count_pages(document),
        inventory=inventory,
        labels=page_labels(document),
        language=objects.text(root, "Lang")[:MOST_TAG_CHARACTERS],
        portfolio=objects.exists(objects.get(root, "Collection"))
        and bool(inventory.embedded_files),
        xfa_only=xfa_only,
        dynamic_xfa=xfa_only and _is_dynamic(xfa),
        needs_rendering=has_xfa and bool(mupdf.pdf_to_bool(objects.get(root, "NeedsRendering"))),
        copying_forbidden=not mupdf.pdf_document_permissions(document) & mupdf.PDF_PERM_COPY,
        repaired=bool(mupdf.pdf_was_repaired(document)),
        uncounted_pages=uncounted_pages,
    )


def _correct_page_count(document: Any, tree: PdfObject) -> int:
    """Returns how many pages of the tree lay beyond its `/Count`, where MuPDF stops."""
    pages, pending = 0, [tree]
    visited: set[int] = set()
    while pending:
        node = pending.pop()
        kids = mupdf.pdf_dict_get(node, mupdf.PDF_ENUM_NAME_Kids)
        if not mupdf.pdf_is_array(kids):
            kind = mupdf.pdf_dict_get_name(node, mupdf.PDF_ENUM_NAME_Type)
            pages += kind == "Page" or objects.exists(objects.get(node, "Contents"))
        elif objects.first_visit(node, visited) and objects.first_visit(kids, visited):
            pending += objects.elements(kids)
    uncounted: int = max(0, pages - mupdf.pdf_count_pages(document))
    if uncounted:
        mupdf.pdf_dict_put_int(tree, mupdf.PDF_ENUM_NAME_Count, pages)
        mupdf.ll_pdf_drop_page_tree_internal(document.m_internal)
    return uncounted


def _is_dynamic(xfa: PdfObject) -> bool:
    """The form is one stream, or an array of names and streams."""
    for part in filter(mupdf.pdf_is_stream, (xfa, *objects.elements(xfa))):
        with suppress(mupdf.FzErrorBase):
            if _DYNAMIC_RENDER.search(mupdf.fz_buffer_extract_copy(mupdf.pdf_load_stream(part))):
                return True
    return False
