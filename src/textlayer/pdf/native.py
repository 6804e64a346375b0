"""MuPDF's structs and calls, without the wrappers that PyMuPDF puts around them.

A page makes hundreds of device calls and draws thousands of glyphs. A Python object for each
argument and glyph would cost more than MuPDF's own work, so they are read as raw memory. No other
file knows the layouts. Each is derived from the bindings, or is checked against them on import.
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

from textlayer.pdf.layout import LARGEST_STRUCT, LayoutError, offset_of, reader, require_packed

# Slicing this copies from an address, five times as fast as ctypes.string_at.
MEMORY: Any = (ctypes.c_char * sys.maxsize).from_address(0)

require_packed(mupdf.fz_text_item, "x", "y", "adv", "gid", "ucs", "cid")
require_packed(mupdf.fz_rect, "x0", "y0", "x1", "y1")
require_packed(mupdf.fz_matrix, *"abcdef")
ITEM_FIELDS = 6  # floats x, y and advance, then ints glyph id, Unicode and code

_SPAN_FIELDS: Any = {
    "font": ("u8", offset_of(mupdf.fz_text_span, "font")),
    "matrix": ("6f4", offset_of(mupdf.fz_text_span, "trm")),
    "flags": ("u1", offset_of(mupdf.fz_text_span, "wmode", "B")),
    "length": ("i4", offset_of(mupdf.fz_text_span, "len", "i")),
}
SPAN = np.dtype(_SPAN_FIELDS)
ITEM_BYTES, SPAN_BYTES = 4 * ITEM_FIELDS, SPAN.itemsize
VERTICAL_FLAG = 1  # the bit that `offset_of` found wmode by

# Each reads some fields of a struct, given MEMORY and its address.
read_first_span = reader(mupdf.fz_text, head="P")
read_span = reader(mupdf.fz_text_span, font="P", len="i", items="P", next="P")
read_image = reader(mupdf.fz_image, w="i", h="i", mask="P")
read_pixmap = reader(mupdf.fz_pixmap, y="i", w="i", h="i", n="B", samples="P")
read_line_width = reader(mupdf.fz_stroke_state, linewidth="f")
read_rect = read_color = struct.Struct("4f").unpack_from
# The bindings hide these, so `_check_hidden_layouts` tries them out.
read_path_size = struct.Struct("4xi16xi").unpack_from  # an fz_path's commands and coordinates
_read_path = struct.Struct("4xi8xPi4xP").unpack_from  # the same, each with its address
_read_flate_params = struct.Struct("16x4i").unpack_from  # of fz_compressed_buffer


class Matrix(ctypes.Structure):
    _fields_ = [(name, c_float) for name in "abcdef"]


class Rect(ctypes.Structure):
    _fields_ = [(name, c_float) for name in ("x0", "y0", "x1", "y1")]


_POINTER = c_void_p
_PAINT = (_POINTER, _POINTER, c_float)  # colour space, components, alpha

# fz_device's calls, each with its arguments after the context and the device. Trailing
# ones that are of no use here are left out, as C's calling conventions allow.
_DEVICE_CALLS: dict[str, tuple[Any, ...]] = {
    "fill_path": (_POINTER, c_int, Matrix, *_PAINT),
    "stroke_path": (_POINTER, _POINTER, Matrix, *_PAINT),
    "clip_path": (_POINTER, c_int, Matrix),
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
_CALL_OFFSETS = {name: offset_of(mupdf.fz_device, name) for name in _DEVICE_CALLS}
_CALLS = slice(min(_CALL_OFFSETS.values()), max(_CALL_OFFSETS.values()) + struct.calcsize("P"))
DEVICE_BYTES = LARGEST_STRUCT  # the bindings do not give its size
if offset_of(mupdf.fz_device, "passthrough") > DEVICE_BYTES / 2:  # its last field
    raise LayoutError("fz_device")

# Elsewhere, looking a name up in the extension module also searches the libraries that it uses.
_EXTENSION = Path(_mupdf.__file__)
_LIBRARY = ctypes.PyDLL(
    str(_EXTENSION.with_name("mupdfcpp64.dll") if sys.platform == "win32" else _EXTENSION)
)


def _function(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    """Only for calls that cannot throw: MuPDF's longjmp must not cross Python's frames."""
    return ctypes.PYFUNCTYPE(result, *arguments)((name, _LIBRARY))


bound_path = _function("fz_bound_path", Rect, _POINTER, _POINTER, _POINTER, Matrix)
_path_is_rect = _function("fz_path_is_rect", c_int, _POINTER, _POINTER, Matrix)
current_scissor = _function("fz_device_current_scissor", Rect, _POINTER, _POINTER)


def path_is_rect(fz: int, path: int, ctm: Matrix) -> bool:
    """Whether it lands as a level rectangle. MuPDF misses one whose fourth side is drawn too."""
    if _path_is_rect(fz, path, ctm):
        return True
    return (ctm.b == ctm.c == 0 or ctm.a == ctm.d == 0) and _has_four_level_sides(path)


def _has_four_level_sides(path: int) -> bool:
    """A move, then H (across) and I (up or down) in turn, with one coordinate each."""
    count, commands, _, coordinates = _read_path(MEMORY, path)
    steps = MEMORY[commands : commands + count].upper() if count == 5 else b""
    if steps not in (b"MHIHI", b"MIHIH"):
        return False
    x, y, _, _, *end = struct.unpack_from("6f", MEMORY, coordinates)
    return end == ([x, y] if steps == b"MHIHI" else [y, x])


class Callbacks:
    """The methods of an object that are named after device calls, ready for MuPDF to call."""

    def __init__(self, receiver: object) -> None:
        self._thunks = {
            name: ctypes.PYFUNCTYPE(
                c_int if name == "begin_tile" else None, _POINTER, _POINTER, *arguments
            )(method)
            for name, arguments in _DEVICE_CALLS.items()
            if (method := getattr(receiver, name, None))
        }
        blank = ctypes.create_string_buffer(_CALLS.stop)
        for name, thunk in self._thunks.items():
            c_void_p.from_buffer(blank, _CALL_OFFSETS[name]).value = ctypes.cast(
                thunk, c_void_p
            ).value
        self._table = blank.raw[_CALLS]

    @contextmanager
    def device(self) -> Iterator[Any]:
        """A device to run a page on. An error in a callback is raised when the run is over."""
        device = mupdf.FzDevice(_mupdf.ll_fz_new_device_of_size(DEVICE_BYTES))
        _set_calls(int(device.m_internal.this), self._table)
        errors: list[Any] = []
        usual_hook, sys.unraisablehook = sys.unraisablehook, lambda it: errors.append(it.exc_value)
        try:
            yield device
            mupdf.fz_close_device(device)
        finally:
            sys.unraisablehook = usual_hook
        if errors:
            raise errors[0]


def borrow_calls(device: int, lender: int) -> None:
    """All but the two that close and drop a device."""
    _set_calls(device, MEMORY[lender + _CALLS.start : lender + _CALLS.stop])


def _set_calls(device: int, table: bytes) -> None:
    ctypes.memmove(device + _CALLS.start, table, len(table))


def _wrapper(kind: Any, field: str) -> Callable[[int], Any]:
    """The bindings wrap no bare address, but they do wrap a struct's pointer field."""
    holder = kind()
    slot = c_void_p.from_address(int(holder.this) + offset_of(kind, field))

    def wrap(address: int) -> Any:
        slot.value = address
        return getattr(holder, field)

    return wrap


_font = _wrapper(mupdf.fz_text_span, "font")
_color_space = _wrapper(mupdf.fz_default_colorspaces, "gray")
_image = _wrapper(mupdf.fz_image, "mask")


def font_at(address: int) -> Any:
    """PyMuPDF's wrapper for a font. Holding it keeps the address from being used again."""
    return mupdf.FzFont(mupdf.ll_fz_keep_font(_font(address)))


def color_space_at(address: int) -> Any:
    return mupdf.FzColorspace(mupdf.ll_fz_keep_colorspace(_color_space(address)))


def image_at(address: int) -> Any:
    return mupdf.FzImage(mupdf.ll_fz_keep_image(_image(address)))


def decode_range(image: Any) -> tuple[float, ...]:
    """The first pair of a wrapped fz_image's /Decode."""
    return struct.unpack_from("2f", MEMORY, int(image.decode))


def color_key(image: Any) -> tuple[int, ...]:
    """The first value for each colour of a wrapped fz_image."""
    return struct.unpack_from(f"{image.n}i", MEMORY, int(image.colorkey))


def row_prediction(stored: Any) -> tuple[int, ...]:
    """Columns, colours, predictor and bits of a wrapped fz_compressed_buffer that is deflated."""
    return _read_flate_params(MEMORY, int(stored.this))


def span_items(text: Any) -> Iterator[bytes]:
    """The glyphs of each span of a wrapped fz_text, as the recorder copies them."""
    (span,) = read_first_span(MEMORY, int(text.this))
    while span:
        _, length, items, span = read_span(MEMORY, span)
        yield MEMORY[items : items + length * ITEM_BYTES]


def _check_hidden_layouts() -> None:
    path = mupdf.fz_new_path()
    mupdf.fz_moveto(path, 0, 0)
    for _ in range(3):  # each adds six coordinates
        mupdf.fz_curveto(path, 1, 2, 3, 5, 8, 13)
    if read_path_size(MEMORY, int(path.m_internal)) != (1 + 3, 2 + 3 * 6):
        raise LayoutError("fz_path")
    box = mupdf.fz_new_path()
    mupdf.fz_moveto(box, 1, 2)
    for corner in ((3, 2), (3, 5), (1, 5), (1, 2)):
        mupdf.fz_lineto(box, *corner)
    if not _has_four_level_sides(int(box.m_internal)):
        raise LayoutError("fz_path")

    document = mupdf.pdf_create_document()
    entries = b"<</Filter/FlateDecode/DecodeParms<</Columns 7/Colors 3/Predictor 12>>>>"
    source = mupdf.fz_open_buffer(mupdf.fz_new_buffer_from_copied_data(entries))
    parsed = mupdf.pdf_parse_stm_obj(document, source, mupdf.PdfLexbuf(mupdf.PDF_LEXBUF_SMALL))
    stream = mupdf.pdf_add_stream(document, mupdf.fz_new_buffer_from_copied_data(b"x"), parsed, 1)
    stored = mupdf.pdf_load_compressed_stream(document, mupdf.pdf_to_num(stream), 0)
    if row_prediction(stored.m_internal) != (7, 3, 12, 8):
        raise LayoutError("fz_compressed_buffer")


_check_hidden_layouts()
