import pymupdf

from synthetic_samples.typeset import prose, to_bytes


def with_attachments(document: pymupdf.Document, files: dict[str, bytes]) -> pymupdf.Document:
    for name, content in files.items():
        xref = document.embfile_add(name, content)
        document.xref_set_key(xref, "Params", "null")  # its dates differ from run to run
    return document


def portfolio_of(files: dict[str, bytes]) -> pymupdf.Document:
    document = with_attachments(prose("Open this bundle in a viewer that shows portfolios."), files)
    document.xref_set_key(document.pdf_catalog(), "Collection", "<</View/D>>")
    return document


def faulty() -> pymupdf.Document:
    return portfolio_of({"timetable.pdf": to_bytes(prose())})


def sound() -> pymupdf.Document:
    """An ordinary document with an attachment."""
    return with_attachments(prose(), {"fares.csv": b"single,12\nbook,96\n"})
