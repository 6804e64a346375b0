"""Finds where the fields of MuPDF's structs lie, by asking the bindings.

Compilers differ: Microsoft's packs bit fields otherwise than GCC and Clang, which moves every
later field. The bindings were compiled with the library, so what they read is right.
"""

import ctypes
import struct
from collections.abc import Callable
from typing import Any

LARGEST_STRUCT = 1024  # bytes; also the room that is given to an fz_device


class LayoutError(RuntimeError):
    def __init__(self, what: str) -> None:
        super().__init__(f"this build of PyMuPDF lays out {what} in a way that is not supported")


def offset_of(kind: Any, field: str, code: str = "P") -> int:
    """Fills each slot of a blank struct in turn, until the bindings see the field change.

    `code` is the field's type, as `struct` writes it.
    """
    blank, size = kind(), struct.calcsize(code)
    start, unset = int(blank.this), getattr(blank, field)
    if hasattr(unset, "this"):  # a struct within the struct is given by its address
        return int(unset.this) - start
    for offset in range(0, LARGEST_STRUCT, size):
        ctypes.memset(start + offset, 1, size)
        found = getattr(blank, field) not in (None, 0)
        ctypes.memset(start + offset, 0, size)
        if found:
            return offset
    raise LayoutError(kind.__name__)


def reader(kind: Any, **codes: str) -> Callable[[Any, int], tuple[Any, ...]]:
    """Reads some fields, given memory and a struct's address in it. Name them in C's order."""
    layout = ""
    for field, code in codes.items():
        padding = offset_of(kind, field, code) - struct.calcsize(layout)
        if padding < 0:
            raise LayoutError(kind.__name__)
        layout += f"{padding}x{code}"
    return struct.Struct(layout).unpack_from


def require_packed(kind: Any, *fields: str) -> None:
    """For a struct of four-byte fields that is read as an array."""
    if [offset_of(kind, field, "i") for field in fields] != list(range(0, 4 * len(fields), 4)):
        raise LayoutError(kind.__name__)
