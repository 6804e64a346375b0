"""Small files that cost MuPDF far more than they seem to, for trying the limits."""

import pymupdf

from synthetic_samples.typeset import prose, to_bytes


def with_endless_pages(pages: int, *numbers: int) -> bytes:
    """Those pages spin for an hour inside MuPDF, where no signal handler or thread can run."""
    return _with_repeated_content(pages, numbers, b"0 g\n" * 1_000_000, times=30_000)


def with_greedy_pages(pages: int, *numbers: int) -> bytes:
    """Those pages take gigabytes, since MuPDF keeps a text object's glyphs until it ends."""
    text = b"/Ftiro 1 Tf " + b"(%s) Tj " % (b"\0\x41" * 10_000) * 100
    return _with_repeated_content(pages, numbers, text, times=1_000)


def add_stream(document: pymupdf.Document, content: bytes, dictionary: str = "<<>>") -> int:
    xref = document.get_new_xref()
    document.update_object(xref, dictionary)
    document.update_stream(xref, content)
    return xref


def _with_repeated_content(
    pages: int, numbers: tuple[int, ...], content: bytes, times: int
) -> bytes:
    document = pymupdf.open(stream=to_bytes(prose(pages=pages)))
    repeated = f"{add_stream(document, content)} 0 R " * times
    for number in numbers:
        document.xref_set_key(document.page_xref(number - 1), "Contents", f"[{repeated}]")
    return document.tobytes(no_new_id=True)
