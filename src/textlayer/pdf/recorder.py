"""A MuPDF device that writes down what a page draws.

It copies MuPDF's text structs as raw bytes, because a Python object for each glyph would cost
several times the rest of the pass. No other file knows their layout. The PyMuPDF version is
bounded for its sake, and a test holds it against `get_texttrace()`.
"""

import ctypes
import math
import struct
import sys
from array import array
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from pymupdf import _mupdf, mupdf

from textlayer.model.findings import Box
from textlayer.model.glyphs import Paint

# Past these a page is a map or a chart, and a callback for each path would take seconds.
MAX_FILLS = 20_000
MAX_STROKES = 300

MARKER_WIDTH = 5  # points: a stroke this broad can hide a line of text
MARKER_POINTS = 8  # its complexity: more than a rectangle's, less than a letter's

NO_COLOR = -1

# fz_text_item, and the head of fz_text_span.
ITEM = np.dtype(
    [(n, "f4") for n in ("x", "y", "advance")] + [(n, "i4") for n in ["gid", "ucs", "cid"]]
)
SPAN = np.dtype([("font", "u8"), ("matrix", "f4", 6), ("flags", "u4"), ("length", "i4")])
VERTICAL_FLAG = 1
_SPAN_FONT_AND_ITEMS = struct.Struct("Q28xi4xQQ").unpack_from  # font, length, items, next
_FIRST_SPAN = struct.Struct("8xQ").unpack_from
_BOX = struct.Struct("4f").unpack_from
_ITEM_BYTES, _SPAN_BYTES, _MATRIX_BYTES, _BOX_BYTES = ITEM.itemsize, SPAN.itemsize, 24, 16
_COLOR_BYTES = 32  # eight components tell colours apart in any real colour space
_BYTES_PER_POINT = 9  # in a packed path: two floats and a command

# Slicing this copies from an address, five times as fast as ctypes.string_at.
_MEMORY: Any = (ctypes.c_char * sys.maxsize).from_address(0)


class Context(NamedTuple):
    """What the enclosing clips, groups and patterns do to anything drawn."""

    clip: Box
    alpha: float
    in_pattern: bool = False
    clip_complexity: int = 0


class Recorder(mupdf.FzDevice2):  # type: ignore[misc]
    def __init__(self, page_box: Box) -> None:
        super().__init__()
        for name in _CALLBACKS:
            getattr(self, f"use_virtual_{name}")()
        # No FZ_DONT_DECODE_IMAGES hint: under it MuPDF leaves most images out altogether.

        self.items: list[bytes] = []
        self.spans: list[bytes] = []
        self.span_matrices: list[bytes] = []
        self.span_paints: list[float] = []  # paint, colour, alpha, context and order in turn
        self.fonts: dict[int, Any] = {}  # by address; holding each keeps its address its own
        self.actual_texts: list[tuple[int, int, str]] = []  # first span, span after last, text
        self.fill_boxes: list[bytes] = []
        self.fill_paints: list[float] = []  # complexity, colour, alpha, context, order in turn
        self.image_matrices: list[bytes] = []
        self.image_paints: list[float] = []  # width, height, stencil, alpha, context, order in turn
        self.strokes = 0
        self.contexts = [Context(page_box, 1.0)]

        self._device = self.m_internal
        self._open_contexts = [0]
        self._open_metatexts: list[tuple[int, str] | None] = []
        self._colors: dict[tuple[int, bytes], int] = {}
        self._order = 0

    def fill_text(
        self, _: Any, text: Any, ctm: Any, space: Any, color: Any, alpha: float, __: Any
    ) -> None:
        self._add_text(text, ctm, _FILL, self._rgb(space, color), alpha)

    def stroke_text(
        self, _: Any, text: Any, __: Any, ctm: Any, space: Any, color: Any, alpha: float, ___: Any
    ) -> None:
        self._repaint_text(text, ctm, Paint.STROKE, self._rgb(space, color), alpha)

    def clip_text(self, _: Any, text: Any, ctm: Any, __: Any) -> None:
        self._repaint_text(text, ctm, Paint.CLIP, NO_COLOR, 1.0)
        self._push()

    def clip_stroke_text(self, context: Any, text: Any, _: Any, ctm: Any, scissor: Any) -> None:
        self.clip_text(context, text, ctm, scissor)

    def ignore_text(self, _: Any, text: Any, ctm: Any) -> None:
        self._add_text(text, ctm, Paint.INVISIBLE, NO_COLOR, 1.0)

    def begin_metatext(self, _: Any, kind: int, text: str | None) -> None:
        outermost = kind == mupdf.FZ_METATEXT_ACTUALTEXT and not any(self._open_metatexts)
        self._open_metatexts.append((len(self.spans), text or "") if outermost else None)

    def end_metatext(self, _: Any) -> None:
        if self._open_metatexts and (opened := self._open_metatexts.pop()):
            self.actual_texts.append((opened[0], len(self.spans), opened[1]))

    def fill_path(
        self, _: Any, path: Any, __: int, ctm: Any, space: Any, color: Any, alpha: float, ___: Any
    ) -> None:
        if self.contexts[self._open_contexts[-1]].in_pattern:
            return  # begin_tile has recorded the pattern as a whole
        bounds = _mupdf.ll_fz_bound_path(path, None, ctm)
        at = int(bounds.this)
        points = _mupdf.ll_fz_packed_path_size(path) // _BYTES_PER_POINT
        self._add_fill(_MEMORY[at : at + _BOX_BYTES], points, self._rgb(space, color), alpha)

    def stroke_path(self, _: Any, path: Any, pen: Any, ctm: Any, *paint: Any) -> None:
        if pen.linewidth * (abs(ctm.a) + abs(ctm.b)) >= MARKER_WIDTH:
            self._add_marker(path, pen.linewidth * math.hypot(ctm.a, ctm.b) / 2, ctm, *paint[:3])
        self.strokes += 1
        if self.strokes == MAX_STROKES:
            self.use_virtual_stroke_path(False)

    def fill_shade(self, _: Any, __: Any, ___: Any, alpha: float, ____: Any) -> None:
        self._fill_clip(alpha)

    def fill_image(self, _: Any, image: Any, ctm: Any, alpha: float, __: Any) -> None:
        self._add_image(image, ctm, alpha, stencil=False)

    def fill_image_mask(
        self, _: Any, image: Any, ctm: Any, __: Any, ___: Any, alpha: float, ____: Any
    ) -> None:
        self._add_image(image, ctm, alpha, stencil=True)

    def clip_path(self, _: Any, path: Any, *__: Any) -> None:
        self._push(complexity=_mupdf.ll_fz_packed_path_size(path) // _BYTES_PER_POINT)

    def clip_stroke_path(self, *_: Any) -> None:
        self._push()

    def clip_image_mask(self, *_: Any) -> None:
        self._push()

    def begin_group(self, *arguments: Any) -> None:
        self._push(alpha=arguments[-1])

    def begin_mask(self, *_: Any) -> None:
        self._push(alpha=0.0)

    def end_mask(self, *_: Any) -> None:
        # The mask now acts as a clip, until pop_clip.
        self.pop_clip()
        self._push()

    def begin_tile(self, *_: Any) -> int:
        self._fill_clip(1.0)
        self._enter(self._context()._replace(in_pattern=True))
        return 0  # not cached: draw the cell once

    def pop_clip(self, *_: Any) -> None:
        if len(self._open_contexts) > 1:
            self._open_contexts.pop()

    end_group = end_tile = pop_clip

    def _add_text(self, text: Any, ctm: Any, paint: int, rgb: int, alpha: float) -> None:
        self._order += 1
        at = int(ctm.this)
        matrix = _MEMORY[at : at + _MATRIX_BYTES]
        (span,) = _FIRST_SPAN(_MEMORY, int(text.this))
        while span:
            font, length, items, following = _SPAN_FONT_AND_ITEMS(_MEMORY, span)
            if length:
                if font not in self.fonts:
                    self._hold_fonts(text)
                self.items.append(_MEMORY[items : items + length * _ITEM_BYTES])
                self.spans.append(_MEMORY[span : span + _SPAN_BYTES])
                self.span_matrices.append(matrix)
                self.span_paints += (paint, rgb, alpha, self._open_contexts[-1], self._order)
            span = following

    def _repaint_text(self, text: Any, ctm: Any, paint: int, rgb: int, alpha: float) -> None:
        """Render modes 2 and 4 to 6 send one text several times; extractors give it once."""
        before = len(self.spans)
        self._add_text(text, ctm, paint, rgb, alpha)
        first = before - (len(self.spans) - before)
        columns = (self.items, self.spans, self.span_matrices)
        if (
            0 <= first < before
            and not int(self.span_paints[5 * first]) & paint
            and all(column[first:before] == column[before:] for column in columns)
        ):
            for column in columns:
                del column[before:]
            del self.span_paints[5 * before :]
            for row in range(first, before):
                self.span_paints[5 * row] += paint

    def _hold_fonts(self, text: Any) -> None:
        span = text.head
        while span:
            font = span.font
            if int(font.this) not in self.fonts:
                self.fonts[int(font.this)] = mupdf.FzFont(mupdf.ll_fz_keep_font(font))
            span = span.next

    def _add_fill(self, box: bytes, complexity: int, rgb: int, alpha: float) -> None:
        self._order += 1
        self.fill_boxes.append(box)
        self.fill_paints += (complexity, rgb, alpha, self._open_contexts[-1], self._order)
        if len(self.fill_boxes) == MAX_FILLS:
            self.use_virtual_fill_path(False)

    def _add_marker(
        self, path: Any, reach: float, ctm: Any, space: Any, color: Any, alpha: float
    ) -> None:
        """A stroke as broad as a marker pen's can hide text, so it counts as a fill."""
        if not self._context().in_pattern:
            line = _mupdf.ll_fz_bound_path(path, None, ctm)
            box = array("f", (line.x0 - reach, line.y0 - reach, line.x1 + reach, line.y1 + reach))
            self._add_fill(box.tobytes(), MARKER_POINTS, self._rgb(space, color), alpha)

    def _fill_clip(self, alpha: float) -> None:
        """A shading or a pattern takes the shape of the clip around it."""
        context = self._context()
        self._add_fill(struct.pack("4f", *context.clip), context.clip_complexity, NO_COLOR, alpha)

    def _add_image(self, image: Any, ctm: Any, alpha: float, stencil: bool) -> None:
        self._order += 1
        at = int(ctm.this)
        # A pattern repeats its image over the whole clip.
        matrix = _EVERYWHERE if self._context().in_pattern else _MEMORY[at : at + _MATRIX_BYTES]
        self.image_matrices.append(matrix)
        mask = image.mask or image  # a layered scan keeps its letters in a finer mask
        self.image_paints += (
            max(image.w, mask.w),
            max(image.h, mask.h),
            stencil,
            alpha,
            self._open_contexts[-1],
            self._order,
        )

    def _context(self) -> Context:
        return self.contexts[self._open_contexts[-1]]

    def _push(self, alpha: float = 1.0, complexity: int = 0) -> None:
        clip, outer_alpha, in_pattern, _ = self._context()
        if not in_pattern:  # there, MuPDF's scissor is in the pattern's own space
            clip = _intersection(clip, _mupdf.ll_fz_device_current_scissor(self._device))
        self._enter(Context(clip, outer_alpha * alpha, in_pattern, complexity))

    def _enter(self, context: Context) -> None:
        self._open_contexts.append(len(self.contexts))
        self.contexts.append(context)

    def _rgb(self, space: Any, color: Any) -> int:
        if space is None:
            return NO_COLOR
        at = int(color)
        key = (int(space.this), _MEMORY[at : at + _COLOR_BYTES])
        rgb = self._colors.get(key)
        if rgb is None:
            parts = mupdf.ll_fz_convert_color(
                space, color, _RGB.m_internal, None, _PARAMS.internal()
            )
            red, green, blue = (round(255 * min(1.0, max(0.0, part))) for part in parts[:3])
            rgb = self._colors[key] = red << 16 | green << 8 | blue
        return rgb


def span_items(text: Any) -> Iterator[bytes]:
    """The glyphs of each span of an fz_text, as `Recorder.items` holds them."""
    (span,) = _FIRST_SPAN(_MEMORY, int(text.this))
    while span:
        _, length, items, span = _SPAN_FONT_AND_ITEMS(_MEMORY, span)
        yield _MEMORY[items : items + length * _ITEM_BYTES]


def _intersection(box: Box, rect: Any) -> Box:
    left, top, right, bottom = _BOX(_MEMORY, int(rect.this))
    left, top = min(max(box[0], left), box[2]), min(max(box[1], top), box[3])
    return left, top, max(left, min(box[2], right)), max(top, min(box[3], bottom))


_EVERYWHERE = struct.pack("6f", 2e9, 0, 0, 2e9, -1e9, -1e9)
_FILL = int(Paint.FILL)
_RGB = mupdf.FzColorspace(mupdf.FzColorspace.Fixed_RGB)
_PARAMS = mupdf.FzColorParams()
_CALLBACKS = [name for name in vars(Recorder) if hasattr(Recorder, f"use_virtual_{name}")]
