"""Counts what a document holds besides its drawn content."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pymupdf import mupdf

from textlayer.model.report import Contents, Inventory
from textlayer.pdf import objects
from textlayer.pdf.objects import PdfObject

_SIGNATURES_EXIST = 1
# A file's name and stream lie under any of these.
_FILE_NAME_KEYS = ("UF", "F", "Unix", "Mac", "DOS")


def count_forms(xobjects: PdfObject) -> int:
    return _count(objects.values(xobjects), "Form")


def page_extras(page: PdfObject, forms_in: Callable[[PdfObject], int]) -> Contents:
    annotations = list(objects.elements(objects.get(page, "Annots")))
    fields = _count(annotations, "Widget")
    return Contents(
        annotations=len(annotations) - fields,
        form_fields=fields,
        form_xobjects=forms_in(objects.get(objects.resources_of(page), "XObject")),
        scripts=sum(_scripts(owner, "A") for owner in (page, *annotations)),
    )


def document_extras(document: Any) -> Inventory:
    trailer = mupdf.pdf_trailer(document)
    root = objects.get(trailer, "Root")
    named_scripts = sum(1 for _ in _named(objects.get(root, "Names/JavaScript")))
    form = objects.get(root, "AcroForm")
    return Inventory(
        signed=bool(mupdf.pdf_to_int(objects.get(form, "SigFlags")) & _SIGNATURES_EXIST),
        has_form=bool(mupdf.pdf_array_len(objects.get(form, "Fields")))
        or objects.exists(objects.get(form, "XFA")),
        scripts=named_scripts + _scripts(root, "OpenAction"),
        embedded_files=tuple(name for name, _ in embedded_files(document)),
        optional_content_groups=mupdf.pdf_array_len(objects.get(root, "OCProperties/OCGs")),
        bookmarks=_count_bookmarks(objects.get(root, "Outlines/First")),
        tagged=objects.exists(objects.get(root, "StructTreeRoot")),
        encryption=_encryption(document),
        producer=objects.text(trailer, "Info/Producer") or None,
    )


def embedded_files(document: Any) -> Iterator[tuple[str, PdfObject]]:
    """Each attached file's name and stream."""
    for file in _named(objects.get(mupdf.pdf_trailer(document), "Root/Names/EmbeddedFiles")):
        streams = (objects.get(file, f"EF/{key}") for key in _FILE_NAME_KEYS)
        stream = next(filter(mupdf.pdf_is_stream, streams), objects.get(file, "EF/F"))
        yield next(filter(None, (objects.text(file, key) for key in _FILE_NAME_KEYS)), ""), stream


def _named(root: PdfObject) -> Iterator[PdfObject]:
    return (value for _, value in objects.tree_entries(root, "Names"))


def _count(dictionaries: Iterable[PdfObject], subtype: str) -> int:
    key = mupdf.PDF_ENUM_NAME_Subtype
    return [mupdf.pdf_dict_get_name(each, key) for each in dictionaries].count(subtype)


def _scripts(owner: PdfObject, key: str) -> int:
    actions = (objects.get(owner, key), *objects.values(objects.get(owner, "AA")))
    return sum(objects.name(action, "S") == "JavaScript" for action in actions)


def _count_bookmarks(first: PdfObject) -> int:
    pending = [first]
    visited: set[int] = set()
    while pending:
        item = pending.pop()
        if mupdf.pdf_is_indirect(item) and objects.first_visit(item, visited):
            pending += (objects.get(item, "First"), objects.get(item, "Next"))
    return len(visited)


def _encryption(document: Any) -> str | None:
    crypt = document.m_internal.crypt
    if not crypt:
        return None
    return f"{mupdf.ll_pdf_crypt_method(crypt)}, {mupdf.ll_pdf_crypt_length(crypt)}-bit"
