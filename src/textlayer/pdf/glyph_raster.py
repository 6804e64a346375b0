"""Draws single glyphs, from a document's fonts and from the faces built into MuPDF."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from pymupdf import _mupdf, mupdf

from textlayer.model.bitmap import BLANK, PIXELS_PER_EM, Bitmap
from textlayer.pdf.native import MEMORY, read_pixmap, read_rect

# No bitmap grows past this, whatever a font's outlines ask for.
MAX_SIDE = 96
# A glyph drawn without regard to its em is scaled until its longer side is this.
FITTED_SIDE = 32
ANTIALIAS_BITS = 8


def draw_glyphs(font: Any, glyph_ids: Iterable[int]) -> list[Bitmap | None]:
    """Draw glyphs of a `mupdf.FzFont`. None stands for a glyph that cannot be drawn."""
    raw, matrix = font.m_internal.this, _upright()
    return [_draw(raw, glyph, matrix, True) or draw_fitted(font, glyph) for glyph in glyph_ids]


def glyph_box(font: Any, glyph_id: int) -> tuple[float, ...]:
    """Left, bottom, right and top, in ems."""
    box = _mupdf.ll_fz_bound_glyph(font.m_internal.this, glyph_id, _matrix(1, 0, 1))
    return read_rect(MEMORY, int(box.this))


def draw_fitted(font: Any, glyph_id: int, *, flipped: bool = False) -> Bitmap | None:
    """Draw a glyph at a size that suits it, upside down if `flipped`."""
    try:
        x0, y0, x1, y1 = glyph_box(font, glyph_id)
    except mupdf.FzErrorBase:
        return None
    side = max(x1 - x0, y1 - y0)
    if not side > 1e-5:
        return BLANK
    scale = FITTED_SIDE / side
    matrix = _matrix(scale, 0, scale if flipped else -scale)
    bitmap = _draw(font.m_internal.this, glyph_id, matrix, False)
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
    y, width, height, components, samples = read_pixmap(MEMORY, int(pixmap.this))
    bitmap = None
    if not width or not height:
        bitmap = BLANK
    elif width <= MAX_SIDE and height <= MAX_SIDE and components == 1:
        bitmap = Bitmap(MEMORY[samples : samples + width * height], width, height, -y, to_scale)
    _mupdf.ll_fz_drop_pixmap(pixmap.this)
    return bitmap


def _trimmed(bitmap: Bitmap) -> Bitmap:
    """Cut off the empty margin that a Type 3 glyph's declared box may leave."""
    if not bitmap.ink.strip(b"\0"):
        return BLANK
    whole = np.ndarray((bitmap.height, bitmap.width), np.uint8, bitmap.ink)
    rows, columns = _inked(bitmap.ink, bitmap.width), _inked(whole.tobytes("F"), bitmap.height)
    ink = whole[rows, columns]
    height, width = ink.shape
    return Bitmap(ink.tobytes(), width, height, bitmap.top - rows.start, False)


def _inked(ink: bytes, length: int) -> slice:
    """From the first to the last line with ink, in lines of this length."""
    first, last = len(ink) - len(ink.lstrip(b"\0")), len(ink.rstrip(b"\0")) - 1
    return slice(first // length, last // length + 1)


@lru_cache(maxsize=256)
def _matrix(across: float, shear: float, down: float) -> Any:
    matrix = mupdf.fz_matrix()
    matrix.a, matrix.c, matrix.d = across, shear, down
    return matrix.this  # the bindings take the bare pointer sooner than its wrapper


def _upright() -> Any:
    return _matrix(PIXELS_PER_EM, 0, -PIXELS_PER_EM)


@cache
def _anywhere() -> Any:
    box = mupdf.fz_irect()
    box.x0 = box.y0 = -4 * MAX_SIDE
    box.x1 = box.y1 = 4 * MAX_SIDE
    return box.this


@cache
def _base_font() -> Any:
    return mupdf.fz_new_base14_font("Times-Roman")
