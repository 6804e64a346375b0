"""A MuPDF device that writes down what a page draws.

Its calls get bare addresses: `fz` is MuPDF's context, and `device` the device itself. It sets no
FZ_DONT_DECODE_IMAGES hint, under which MuPDF leaves most images out altogether.
"""

from collections.abc import Callable, Container, Iterable
from typing import Any

from pymupdf import mupdf

from textlayer.model.glyphs import Paint
from textlayer.pdf import native
from textlayer.pdf.native import (
    ITEM_BYTES,
    MEMORY,
    SPAN_BYTES,
    Matrix,
    Rect,
    bound_path,
    current_scissor,
    path_is_rect,
    read_color,
    read_first_span,
    read_line_width,
    read_path_size,
    read_span,
)
from textlayer.pdf.recording import Recording, pack_context, pack_paint

LETTERED_CLIP = 300  # coordinates: such a clip may be outlined words, which shape a plain fill
NO_COLOR = -1
# A page with thousands of fonts has them described as it goes, before MuPDF's cache drops them.
FONTS_AT_A_TIME = 100
KEPT_COLORS = 500  # from page to page, where a few dozen recur

_COLOR_BYTES = 16  # four components, the most that the bindings convert
_EVERYWHERE = Matrix(2e9, 0, 0, 2e9, -1e9, -1e9)
_NO_CLIP = Rect(-1e9, -1e9, 1e9, 1e9)
_DARKENING_BLENDS = (mupdf.FZ_BLEND_NORMAL, mupdf.FZ_BLEND_MULTIPLY, mupdf.FZ_BLEND_DARKEN)
_RGB = mupdf.FzColorspace(mupdf.FzColorspace.Fixed_RGB)
_PARAMS = mupdf.FzColorParams()


class _Colors(dict[tuple[int, bytes], int]):
    """From a colour space's address and raw components to 0xRRGGBB."""

    def __init__(self) -> None:
        self._spaces: dict[int, Any] = {}  # held, so that no address is used again

    def __missing__(self, key: tuple[int, bytes]) -> int:
        rgb = NO_COLOR
        if key[0] not in self._spaces:
            self._spaces[key[0]] = native.color_space_at(key[0])
        space = self._spaces[key[0]].m_internal
        if space.n <= len(components := read_color(key[1])):
            parts = mupdf.ll_fz_convert_color(
                space, list(components), _RGB.m_internal, None, _PARAMS.internal()
            )
            red, green, blue = (round(255 * min(1.0, max(0.0, part))) for part in parts[:3])
            rgb = red << 16 | green << 8 | blue
        self[key] = rgb
        return rgb


# What the enclosing clips, groups and patterns do to anything drawn: its row among the recording's
# contexts, the clip's box, alpha, whether it is masked, whether some clip is no rectangle, the
# innermost clip's coordinates, and whether it is in a pattern. Naming them would slow each clip.
_Context = tuple[int, Rect, float, bool, bool, int, bool]


class Recorder:
    """Making the callbacks is slow, so one recorder serves page after page."""

    def __init__(self) -> None:
        self._callbacks = native.Callbacks(self)
        self._colors = _Colors()

    def record(
        self,
        parts: Iterable[Callable[[Any], None]],
        known_fonts: Container[int],
        describe_fonts: Callable[[dict[int, Any]], object],
    ) -> Recording:
        """Each part draws itself on the device that it is given. Fonts are known by address."""
        self._known_fonts, self._describe_fonts = known_fonts, describe_fonts
        self._out = Recording()
        self._order = self._context_count = 0
        self._contexts: list[_Context] = []
        self._enter(_NO_CLIP, 1.0, False, False, 0, False)
        self._open_metatexts: list[tuple[int, int, int, str] | None] = []
        if len(self._colors) > KEPT_COLORS:
            self._colors = _Colors()
        with self._callbacks.device() as device:
            for run in parts:
                run(device)
                self._out.part_ends.append(self._order)
        return self._out

    def fill_text(
        self,
        fz: int,
        device: int,
        text: int,
        ctm: Matrix,
        space: int,
        color: int,
        alpha: float,
        paint: int = Paint.FILL,
    ) -> None:
        out = self._out
        self._order += 1
        rgb = self._colors[space, MEMORY[color : color + _COLOR_BYTES]] if space else NO_COLOR
        paints = (paint, rgb, alpha, self._context, self._order)
        (span,) = read_first_span(MEMORY, text)
        while span:
            font, length, items, following = read_span(MEMORY, span)
            if length:
                if font not in out.fonts:
                    out.fonts[font] = None if font in self._known_fonts else native.font_at(font)
                    if not len(out.fonts) % FONTS_AT_A_TIME:
                        self._describe_fonts(out.fonts)
                out.items.append(MEMORY[items : items + length * ITEM_BYTES])
                out.spans.append(MEMORY[span : span + SPAN_BYTES])
                out.span_matrices.append(ctm)
                out.span_paints += paints
            span = following

    def stroke_text(
        self,
        fz: int,
        device: int,
        text: int,
        pen: int,
        ctm: Matrix,
        space: int,
        color: int,
        alpha: float,
    ) -> None:
        self._repaint_text(Paint.STROKE, fz, device, text, ctm, space, color, alpha)

    def clip_text(self, fz: int, device: int, text: int, ctm: Matrix) -> None:
        self._repaint_text(Paint.CLIP, fz, device, text, ctm, 0, 0, 1.0)
        self._push(fz, device, shaped=True)

    def clip_stroke_text(self, fz: int, device: int, text: int, pen: int, ctm: Matrix) -> None:
        self.clip_text(fz, device, text, ctm)

    def ignore_text(self, fz: int, device: int, text: int, ctm: Matrix) -> None:
        self.fill_text(fz, device, text, ctm, 0, 0, 1.0, Paint.INVISIBLE)

    def begin_metatext(self, fz: int, device: int, kind: int, text: bytes | None) -> None:
        outermost = kind == mupdf.FZ_METATEXT_ACTUALTEXT and not any(self._open_metatexts)
        out, said = self._out, (text or b"").decode(errors="replace")
        opened = (len(out.spans), len(out.image_matrices), self._order, said)
        self._open_metatexts.append(opened if outermost else None)

    def end_metatext(self, fz: int, device: int) -> None:
        if self._open_metatexts and (opened := self._open_metatexts.pop()):
            out, (spans, images, order, text) = self._out, opened
            # MuPDF says it in place of glyphs or pictures, but not of paths or of nothing.
            if len(out.spans) > spans or len(out.image_matrices) > images:
                out.actual_texts.append((spans, len(out.spans), text))
            if len(out.spans) == spans and self._order > order:
                out.graphic_texts.append((range(order + 1, self._order + 1), text))

    def fill_path(
        self,
        fz: int,
        device: int,
        path: int,
        even_odd: int,
        ctm: Matrix,
        space: int,
        color: int,
        alpha: float,
    ) -> None:
        if self._in_pattern:  # begin_tile has recorded the pattern as a whole
            return
        commands, size = read_path_size(MEMORY, path)
        if self._clip_size >= LETTERED_CLIP:
            size = max(size, self._clip_size)
        order = self._order = self._order + 1
        rgb = self._colors[space, MEMORY[color : color + _COLOR_BYTES]] if space else NO_COLOR
        rows = self._out.fills
        rows += bound_path(fz, path, None, ctm)
        rows += ctm
        rows += pack_paint(commands, size, rgb, self._context, order, alpha, 0)

    def stroke_path(
        self,
        fz: int,
        device: int,
        path: int,
        pen: int,
        ctm: Matrix,
        space: int,
        color: int,
        alpha: float,
    ) -> None:
        if self._in_pattern:
            return
        (commands, size), (width,) = read_path_size(MEMORY, path), read_line_width(MEMORY, pen)
        order = self._order = self._order + 1
        rgb = self._colors[space, MEMORY[color : color + _COLOR_BYTES]] if space else NO_COLOR
        rows = self._out.strokes
        rows += bound_path(fz, path, None, ctm)
        rows += ctm
        rows += pack_paint(commands, size, rgb, self._context, order, alpha, width)

    def fill_shade(self, fz: int, device: int, shade: int, ctm: Matrix, alpha: float) -> None:
        self._out.has_shading = True
        self._fill_clip(alpha)

    def fill_image(
        self, fz: int, device: int, image: int, ctm: Matrix, alpha: float, stencil: bool = False
    ) -> None:
        self._order += 1
        width, height, mask = native.read_image(MEMORY, image)
        if mask:  # a layered scan keeps its letters in a finer mask
            mask_width, mask_height, _ = native.read_image(MEMORY, mask)
            width, height = max(width, mask_width), max(height, mask_height)
        if image not in self._out.images:
            self._out.images[image] = native.image_at(image)
        self._out.image_addresses.append(image)
        # A pattern repeats its image over the whole clip.
        self._out.image_matrices.append(_EVERYWHERE if self._in_pattern else ctm)
        self._out.image_paints += (width, height, stencil, alpha, self._context, self._order)

    def fill_image_mask(
        self, fz: int, device: int, image: int, ctm: Matrix, space: int, color: int, alpha: float
    ) -> None:
        self.fill_image(fz, device, image, ctm, alpha, True)

    def clip_path(self, fz: int, device: int, path: int, even_odd: int, ctm: Matrix) -> None:
        """Word clips each piece of text, so this does the work of `_push` with fewer calls."""
        _, clip, alpha, masked, shaped, _, in_pattern = self._contexts[-1]
        if not in_pattern:
            clip = current_scissor(fz, device)
        shaped = shaped or not path_is_rect(fz, path, ctm)
        self._enter(clip, alpha, masked, shaped, read_path_size(MEMORY, path)[1], in_pattern)

    def clip_stroke_path(self, fz: int, device: int) -> None:
        self._push(fz, device, shaped=True)

    def begin_group(self, fz: int, device: int, *arguments: Any) -> None:
        *_, blend, alpha = arguments
        self._push(fz, device, alpha, masks=blend not in _DARKENING_BLENDS)

    def begin_mask(self, fz: int, device: int) -> None:
        self._push(fz, device, alpha=0.0, masks=True)

    def end_mask(self, fz: int, device: int) -> None:
        # The mask now acts as a clip, until pop_clip.
        self.pop_clip(fz, device)
        self._push(fz, device, masks=True)

    def begin_tile(self, fz: int, device: int) -> int:
        self._fill_clip(1.0)
        self._enter(*self._contexts[-1][1:-1], True)
        return 0  # not cached: draw the cell once

    def pop_clip(self, fz: int, device: int) -> None:
        if len(self._contexts) > 1:
            self._contexts.pop()
            self._context, _, _, _, _, self._clip_size, self._in_pattern = self._contexts[-1]

    clip_image_mask = clip_stroke_path
    end_group = end_tile = pop_clip

    def _push(
        self,
        fz: int,
        device: int,
        alpha: float = 1.0,
        masks: bool = False,
        shaped: bool = False,
    ) -> None:
        _, clip, outer_alpha, masked, outer_shaped, _, in_pattern = self._contexts[-1]
        if not in_pattern:  # there, MuPDF's scissor is in the pattern's own space
            clip = current_scissor(fz, device)
        self._enter(
            clip, outer_alpha * alpha, masks or masked, shaped or outer_shaped, 0, in_pattern
        )

    def _enter(
        self, clip: Rect, alpha: float, masked: bool, shaped: bool, size: int, in_pattern: bool
    ) -> None:
        row = self._context = self._context_count
        self._context_count, self._clip_size, self._in_pattern = row + 1, size, in_pattern
        self._contexts.append((row, clip, alpha, masked, shaped, size, in_pattern))
        rows = self._out.contexts
        rows += clip
        rows += pack_context(alpha, masked, shaped)

    def _repaint_text(self, paint: int, *call: Any) -> None:
        """Render modes 2 and 4 to 6 send one text several times; extractors give it once."""
        out = self._out
        before = len(out.spans)
        self.fill_text(*call, paint=paint)  # type: ignore[misc]
        first = before - (len(out.spans) - before)
        columns: tuple[list[Any], ...] = (out.items, out.spans, out.span_matrices)
        if (
            0 <= first < before
            and not int(out.span_paints[5 * first]) & paint
            and all(
                b"".join(column[first:before]) == b"".join(column[before:]) for column in columns
            )
        ):
            for column in columns:
                del column[before:]
            del out.span_paints[5 * before :]
            for row in range(first, before):
                out.span_paints[5 * row] += paint

    def _fill_clip(self, alpha: float) -> None:
        """A shading or a pattern takes the shape of the clip around it."""
        self._order += 1
        paint = pack_paint(0, self._clip_size, NO_COLOR, self._context, self._order, alpha, 0)
        self._out.fills += b"".join((_NO_CLIP, _EVERYWHERE, paint))


record = Recorder().record
