"""Looks inside a loaded font, for the questions that only doubtful fonts raise."""

import math
from typing import Any

import numpy as np
from pymupdf import mupdf

from textlayer.model.bitmap import Bitmap
from textlayer.pdf import font_tables, glyph_raster, objects

_SMALLEST_INK = 0.001  # ems; MuPDF gives an empty glyph a box just above zero
_GLYPH_HEIGHT = 0.65  # ems: the median over a text font
_USUAL_HEIGHTS = (0.25, 2.5)  # ems: from a font of lower-case letters to one of large brackets


class FontProgram:
    """Implements `FontSource`."""

    def __init__(self, loaded: Any, embedded: bool) -> None:
        self.loaded = loaded
        self._embedded = embedded
        self._own_cmap: dict[int, str] | None = None
        self._own_substitutes: dict[int, str] | None = None

    def has_ink(self, glyph_id: int) -> bool:
        left, right = self.ink_span(glyph_id)
        return right - left > _SMALLEST_INK

    def ink_span(self, glyph_id: int) -> tuple[float, float]:
        left, _, right, _ = glyph_raster.glyph_box(self.loaded, glyph_id)
        return left, right

    def draw(self, glyph_ids: list[int]) -> list[Bitmap | None]:
        return glyph_raster.draw_glyphs(self.loaded, glyph_ids)

    def draw_fitted(self, glyph_id: int, flipped: bool) -> Bitmap | None:
        return glyph_raster.draw_fitted(self.loaded, glyph_id, flipped=flipped)

    def own_text(self, glyph_id: int) -> str:
        name = objects.readable(mupdf.fz_get_glyph_name2(self.loaded, glyph_id))
        code = mupdf.fz_unicode_from_glyph_name_strict(name)
        return chr(code) if code else self.own_cmap().get(glyph_id, "")

    def own_cmap(self) -> dict[int, str]:
        if self._own_cmap is None:
            self._own_cmap = font_tables.cmap_texts(self.program())
        return self._own_cmap

    def own_substitutes(self) -> dict[int, str]:
        if self._own_substitutes is None:
            self._own_substitutes = font_tables.substituted_texts(self.program(), self.own_cmap())
        return self._own_substitutes

    def program(self) -> bytes:
        """The embedded font file. A Type 3 font has none."""
        buffer = self.loaded.m_internal.buffer
        if not (self._embedded and buffer):
            return b""
        return bytes(mupdf.fz_buffer_extract_copy(mupdf.FzBuffer(mupdf.ll_fz_keep_buffer(buffer))))


def type3_em(loaded: Any) -> float:
    """A Type 3 font may be drawn at any scale and either way up. Its glyphs tell which."""
    bounds = mupdf.fz_font_bbox(loaded)
    is_stated = (bounds.x0, bounds.y0, bounds.x1, bounds.y1) != (0, 0, 1, 1)  # else a stand-in
    if is_stated and _USUAL_HEIGHTS[0] < bounds.y1 < _USUAL_HEIGHTS[1] and bounds.y1 > -bounds.y0:
        return 1.0
    boxes = (glyph_raster.glyph_box(loaded, code) for code in range(256))
    inked = [(y1 - y0, y1 + y0) for x0, y0, x1, y1 in boxes if x1 - x0 > _SMALLEST_INK]
    if not inked:
        return 1.0
    height, rise = np.median(inked, axis=0).tolist()
    em = 1.0 if _USUAL_HEIGHTS[0] < height < _USUAL_HEIGHTS[1] else height / _GLYPH_HEIGHT
    return math.copysign(em, rise)
