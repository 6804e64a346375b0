"""Offsets come from the bindings, so they follow whichever compiler built MuPDF."""

import ctypes
import struct

import pytest

from textlayer.pdf.layout import LayoutError, offset_of, reader


def image_struct(padding):
    class Image(ctypes.Structure):
        _fields_ = (
            ("w", ctypes.c_int),
            ("h", ctypes.c_int),
            ("flags", ctypes.c_char * padding),
            ("mask", ctypes.c_void_p),
        )
        this = property(ctypes.addressof)

    return Image


@pytest.mark.parametrize("padding", [8, 16])
def test_a_field_is_found_wherever_the_compiler_put_it(padding):
    kind = image_struct(padding)
    assert offset_of(kind, "mask") == 8 + padding
    memory = struct.pack(f"ii{padding}xP", 3, 4, 99)
    assert reader(kind, h="i", mask="P")(memory, 0) == (4, 99)


def test_fields_in_another_order_are_refused():
    with pytest.raises(LayoutError):
        reader(image_struct(8), mask="P", w="i")
