import pymupdf

from synthetic_samples.recipes.form_text import form
from synthetic_samples.typeset import prose


def _add_xfa(document: pymupdf.Document) -> pymupdf.Document:
    xref = document.get_new_xref()
    document.update_object(xref, "<<>>")
    document.update_stream(xref, b'<xdp:xdp xmlns:xdp="http://ns.adobe.com/xdp/"/>')
    document.xref_set_key(document.pdf_catalog(), "AcroForm/XFA", f"{xref} 0 R")
    return document


def faulty() -> pymupdf.Document:
    document = _add_xfa(prose("This viewer cannot display the form. Open it in another."))
    document.xref_set_key(document.pdf_catalog(), "NeedsRendering", "true")
    return document


def sound() -> pymupdf.Document:
    """A hybrid: the page and its fields hold the real form."""
    return _add_xfa(form(""))
