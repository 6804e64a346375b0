"""Draws single glyphs, from a document's fonts and from the faces built into MuPDF."""

import ctypes
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from pymupdf import _mupdf, mupdf

from textlayer.model.bitmap import BLANK, PIXELS_PER_EM, Bitmap

# No bitmap grows past this, whatever a font's outlines ask for.
MAX_SIDE = 96
# A glyph drawn without regard to its em is scaled until its longer side is this.
FITTED_SIDE = 32
ANTIALIAS_BITS = 8


def draw_glyphs(font: Any, glyph_ids: Iterable[int]) -> list[Bitmap | None]:
    """Draw glyphs of a `mupdf.FzFont`. None stands for a glyph that cannot be drawn."""
    raw, matrix = font.m_internal, _upright()
    return [_draw(raw, glyph, matrix, True) or draw_fitted(font, glyph) for glyph in glyph_ids]


def draw_fitted(font: Any, glyph_id: int, *, flipped: bool = False) -> Bitmap | None:
    """Draw a glyph at a size that suits it, upside down if `flipped`."""
    try:
        box = mupdf.ll_fz_bound_glyph(font.m_internal, glyph_id, _matrix(1, 0, 1))
    except mupdf.FzErrorBase:
        return None
    side = max(box.x1 - box.x0, box.y1 - box.y0)
    if not side > 1e-5:
        return BLANK
    scale = FITTED_SIDE / side
    matrix = _matrix(scale, 0, scale if flipped else -scale)
    bitmap = _draw(font.m_internal, glyph_id, matrix, False)
    return bitmap and _trimmed(bitmap)


def draw_distorted(
    font: Any, glyph_id: int, width: float, height: float, slant: float
) -> Bitmap | None:
    """Draw a glyph as another cut of its typeface might have it."""
    across, up = PIXELS_PER_EM * width, PIXELS_PER_EM * height
    return _draw(font.m_internal, glyph_id, _matrix(across, slant * up, -up), True)


def draw_reference(character: str) -> Bitmap | None:
    """Draw a character in MuPDF's own face for its script, if it has one."""
    code = ord(character)
    glyph_id, raw = mupdf.ll_fz_encode_character_with_fallback(_base_font().m_internal, code, 0, 0)
    # For a character that no face has, MuPDF offers a box from a face of last resort.
    if not glyph_id or mupdf.ll_fz_encode_character(raw, code) != glyph_id:
        return None
    return _draw(raw, glyph_id, _upright(), True)


def _draw(raw_font: Any, glyph_id: int, matrix: Any, to_scale: bool) -> Bitmap | None:
    # MuPDF rounds the matrix's offset in place; ours is zero, so the matrix can be shared.
    try:
        pixmap = _mupdf.ll_fz_render_glyph_pixmap(
            raw_font, glyph_id, matrix, _anywhere(), ANTIALIAS_BITS
        )
    except mupdf.FzErrorBase:
        return None
    if pixmap is None:
        return None
    width, height = pixmap.w, pixmap.h
    bitmap = None
    if not width or not height:
        bitmap = BLANK
    elif width <= MAX_SIDE and height <= MAX_SIDE and pixmap.n == 1:
        ink = ctypes.string_at(int(pixmap.samples), width * height)
        bitmap = Bitmap(ink, width, height, -pixmap.y, to_scale)
    _mupdf.ll_fz_drop_pixmap(pixmap)
    return bitmap


def _trimmed(bitmap: Bitmap) -> Bitmap:
    """Cut off the empty margin that a Type 3 glyph's declared box may leave."""
    ink = np.frombuffer(bitmap.ink, np.uint8).reshape(bitmap.height, bitmap.width)
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if not len(rows):
        return BLANK
    ink = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    height, width = ink.shape
    return Bitmap(ink.tobytes(), width, height, bitmap.top - int(rows[0]), False)


def _matrix(across: float, shear: float, down: float) -> Any:
    matrix = mupdf.fz_matrix()
    matrix.a, matrix.c, matrix.d = across, shear, down
    return matrix


@cache
def _upright() -> Any:
    return _matrix(PIXELS_PER_EM, 0, -PIXELS_PER_EM)


@cache
def _anywhere() -> Any:
    box = mupdf.fz_irect()
    box.x0 = box.y0 = -4 * MAX_SIDE
    box.x1 = box.y1 = 4 * MAX_SIDE
    return box


@cache
def _base_font() -> Any:
    return mupdf.fz_new_base14_font("Times-Roman")
