import re

from synthetic_samples.typeset import prose, to_bytes


def faulty() -> bytes:
    return re.sub(rb"startxref\s+\d+", b"startxref\n17", to_bytes(prose()))


def sound() -> bytes:
    """Its index is compressed, and padding follows its end."""
    return to_bytes(prose(), use_objstms=True) + b"\r\n" * 8
