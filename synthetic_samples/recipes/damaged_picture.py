import pymupdf

from synthetic_samples.pictures import landscape


def faulty() -> pymupdf.Document:
    document = landscape()
    xref = document[0].get_images()[0][0]
    document.update_stream(xref, b"not a JPEG file", compress=False)
    document.xref_set_key(xref, "Filter", "/DCTDecode")
    return document


def sound() -> pymupdf.Document:
    return landscape()
