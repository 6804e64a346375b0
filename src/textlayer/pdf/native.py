"""MuPDF's structs and calls, without the wrappers that PyMuPDF puts around them.

A page makes hundreds of device calls and draws thousands of glyphs. A Python object for each
argument and glyph would cost more than MuPDF's own work, so they are read as raw memory. No other
file knows the layouts. They follow MuPDF's public headers, the PyMuPDF version is bounded for
their sake, and a test holds the result against `get_texttrace()`.
"""

import ctypes
import struct
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import c_char_p, c_float, c_int, c_void_p
from pathlib import Path
from typing import Any

import numpy as np
from pymupdf import _mupdf, mupdf

# Slicing this copies from an address, five times as fast as ctypes.string_at.
MEMORY: Any = (ctypes.c_char * sys.maxsize).from_address(0)

# fz_text_item, and the head of fz_text_span.
ITEM_FIELDS = 6  # floats x, y and advance, then ints glyph id, Unicode and code
SPAN = np.dtype([("font", "u8"), ("matrix", "f4", 6), ("flags", "u4"), ("length", "i4")])
ITEM_BYTES, SPAN_BYTES = 4 * ITEM_FIELDS, SPAN.itemsize
VERTICAL_FLAG = 1

# Each reads some fields of a struct, given MEMORY and its address.
read_first_span = struct.Struct("8xQ").unpack_from  # of fz_text
read_span = struct.Struct("Q28xi4xQQ").unpack_from  # font, length, items, next span
read_image = struct.Struct("32xii8xQ").unpack_from  # width, height, mask
read_pixmap = struct.Struct("28xiiiB39xQ").unpack_from  # y, width, height, components, samples
read_rect = struct.Struct("4f").unpack_from
read_line_width = struct.Struct("20xf").unpack_from  # of fz_stroke_state
read_color = struct.Struct("4f").unpack_from


class Matrix(ctypes.Structure):
    _fields_ = [(name, c_float) for name in "abcdef"]


class Rect(ctypes.Structure):
    _fields_ = [(name, c_float) for name in ("x0", "y0", "x1", "y1")]


_POINTER = c_void_p
_PAINT = (_POINTER, _POINTER, c_float)  # colour space, components, alpha

# fz_device's calls in order, each with its arguments after the context and the device. Trailing
# ones that are of no use here are left out, as C's calling conventions allow.
_DEVICE_CALLS: dict[str, tuple[Any, ...]] = {
    "close_device": (),
    "drop_device": (),
    "fill_path": (_POINTER, c_int, Matrix, *_PAINT),
    "stroke_path": (_POINTER, _POINTER, Matrix, *_PAINT),
    "clip_path": (_POINTER,),
    "clip_stroke_path": (),
    "fill_text": (_POINTER, Matrix, *_PAINT),
    "stroke_text": (_POINTER, _POINTER, Matrix, *_PAINT),
    "clip_text": (_POINTER, Matrix),
    "clip_stroke_text": (_POINTER, _POINTER, Matrix),
    "ignore_text": (_POINTER, Matrix),
    "fill_shade": (_POINTER, Matrix, c_float),
    "fill_image": (_POINTER, Matrix, c_float),
    "fill_image_mask": (_POINTER, Matrix, *_PAINT),
    "clip_image_mask": (),
    "pop_clip": (),
    "begin_mask": (),
    "end_mask": (),
    "begin_group": (Rect, _POINTER, c_int, c_int, c_int, c_float),
    "end_group": (),
    "begin_tile": (),
    "end_tile": (),
    "render_flags": (),
    "set_default_colorspaces": (),
    "begin_layer": (),
    "end_layer": (),
    "begin_structure": (),
    "end_structure": (),
    "begin_metatext": (c_int, c_char_p),
    "end_metatext": (),
}
_CALLS_OFFSET = 16
_CallTable = c_void_p * len(_DEVICE_CALLS)

# Elsewhere, looking a name up in the extension module also searches the libraries that it uses.
_EXTENSION = Path(_mupdf.__file__)
_LIBRARY = ctypes.PyDLL(
    str(_EXTENSION.with_name("mupdfcpp64.dll") if sys.platform == "win32" else _EXTENSION)
)


def _function(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    """Only for calls that cannot throw: MuPDF's longjmp must not cross Python's frames."""
    return ctypes.PYFUNCTYPE(result, *arguments)((name, _LIBRARY))


bound_path = _function("fz_bound_path", Rect, _POINTER, _POINTER, _POINTER, Matrix)
_packed_path_size = _function("fz_packed_path_size", c_int, _POINTER)
current_scissor = _function("fz_device_current_scissor", Rect, _POINTER, _POINTER)


_read_path_packing = struct.Struct("xB").unpack_from
_read_path_coordinates = struct.Struct("24xi").unpack_from
_PACKED_FLAT, _BYTES_PER_POINT = 1, 9


def path_points(path: int) -> int:
    """Read from fz_path, which is private: the public size stops counting at 128 points."""
    if _read_path_packing(MEMORY, path)[0] == _PACKED_FLAT:
        return int(_packed_path_size(path)) // _BYTES_PER_POINT
    return int(_read_path_coordinates(MEMORY, path)[0]) // 2


class Callbacks:
    """The methods of an object that are named after device calls, ready for MuPDF to call."""

    def __init__(self, receiver: object) -> None:
        self._thunks = [
            ctypes.PYFUNCTYPE(
                c_int if name == "begin_tile" else None, _POINTER, _POINTER, *arguments
            )(method)
            if (method := getattr(receiver, name, None))
            else None
            for name, arguments in _DEVICE_CALLS.items()
        ]
        self._table = _CallTable(*(ctypes.cast(thunk or 0, c_void_p) for thunk in self._thunks))

    @contextmanager
    def device(self) -> Iterator[Any]:
        """A device to run a page on. An error in a callback is raised when the run is over."""
        device = mupdf.FzDevice(_mupdf.ll_fz_new_device_of_size(DEVICE_BYTES))
        _calls_of(int(device.m_internal.this))[:] = self._table[:]
        errors: list[Any] = []
        usual_hook, sys.unraisablehook = sys.unraisablehook, lambda it: errors.append(it.exc_value)
        try:
            yield device
            mupdf.fz_close_device(device)
        finally:
            sys.unraisablehook = usual_hook
        if errors:
            raise errors[0]


DEVICE_BYTES = 1024  # room for an fz_device, whose size the bindings do not give


def borrow_calls(device: int, lender: int) -> None:
    """All but the first two, which close and drop a device."""
    _calls_of(device)[2:] = _calls_of(lender)[2:]


def _calls_of(device: int) -> Any:
    return _CallTable.from_address(device + _CALLS_OFFSET)


def font_at(address: int) -> Any:
    """PyMuPDF's wrapper for a font. Holding it keeps the address from being used again."""
    return mupdf.FzFont(mupdf.ll_fz_keep_font(_wrapped(mupdf.fz_text_span(), "font", 0, address)))


def color_space_at(address: int) -> Any:
    space = _wrapped(mupdf.fz_default_colorspaces(), "gray", 8, address)
    return mupdf.FzColorspace(mupdf.ll_fz_keep_colorspace(space))


def _wrapped(holder: Any, field: str, offset: int, address: int) -> Any:
    """The bindings wrap no bare address, but they do wrap a struct's pointer field."""
    c_void_p.from_address(int(holder.this) + offset).value = address
    return getattr(holder, field)


def decode_range(image: Any) -> tuple[float, ...]:
    """The first pair of a wrapped fz_image's /Decode."""
    return struct.unpack_from("2f", MEMORY, int(image.decode))


def row_prediction(stored: Any) -> tuple[int, ...]:
    """Columns, colours, predictor and bits of a wrapped fz_compressed_buffer that is deflated."""
    return struct.unpack_from("16x4i", MEMORY, int(stored.this))


def span_items(text: Any) -> Iterator[bytes]:
    """The glyphs of each span of a wrapped fz_text, as the recorder copies them."""
    (span,) = read_first_span(MEMORY, int(text.this))
    while span:
        _, length, items, span = read_span(MEMORY, span)
        yield MEMORY[items : items + length * ITEM_BYTES]
