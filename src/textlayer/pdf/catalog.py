"""Reads what a file says of itself, outside its pages."""

from typing import Any

from pymupdf import mupdf

from textlayer.model.document import Catalog
from textlayer.pdf import objects
from textlayer.pdf.inventory import document_extras
from textlayer.pdf.page_labels import page_labels


def read_catalog(document: Any) -> Catalog:
    root = objects.get(mupdf.pdf_trailer(document), "Root")
    has_xfa = objects.exists(objects.get(root, "AcroForm/XFA"))
    return Catalog(
        page_count=mupdf.pdf_count_pages(document),
        inventory=document_extras(document),
        labels=page_labels(document),
        portfolio=objects.exists(objects.get(root, "Collection")),
        xfa_only=has_xfa and not mupdf.pdf_array_len(objects.get(root, "AcroForm/Fields")),
        needs_rendering=has_xfa and bool(mupdf.pdf_to_bool(objects.get(root, "NeedsRendering"))),
        copying_forbidden=not mupdf.pdf_document_permissions(document) & mupdf.PDF_PERM_COPY,
        repaired=bool(mupdf.pdf_was_repaired(document)),
    )
