import pymupdf

from synthetic_samples.typeset import prose, to_bytes


def _with_content_changed(start: int, replacement: bytes) -> bytes:
    whole = to_bytes(prose())
    document = pymupdf.open(stream=whole)
    stream = document.xref_stream_raw(document[0].get_contents()[0])
    changed = bytearray(stream)
    changed[start : start + len(replacement) or None] = replacement
    return whole.replace(stream, changed)


def faulty() -> bytes:
    return _with_content_changed(2, b"\xff" * 12)


def sound() -> bytes:
    """Only the checksum after the content is wrong."""
    return _with_content_changed(-4, b"\0" * 4)
