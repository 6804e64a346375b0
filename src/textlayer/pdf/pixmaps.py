"""MuPDF's pixmaps: making one to draw on, and converting it."""

from typing import Any

from pymupdf import mupdf

from textlayer.model.findings import Box


def pixel_bounds(box: Box, matrix: Any) -> Any:
    return mupdf.fz_round_rect(mupdf.fz_transform_rect(mupdf.FzRect(*box), matrix))


def new_pixmap(space: Any, bounds: Any, level: int = 255) -> Any:
    """Filled with one level, which is white unless given."""
    pixmap = mupdf.fz_new_pixmap_with_bbox(space, bounds, mupdf.FzSeparations(), 0)
    mupdf.fz_clear_pixmap_with_value(pixmap, level)
    return pixmap


def in_grey(pixmap: Any) -> Any:
    """It keeps any alpha channel."""
    defaults = mupdf.FzDefaultColorspaces(None)
    return mupdf.fz_convert_pixmap(
        pixmap, mupdf.fz_device_gray(), mupdf.FzColorspace(), defaults, mupdf.FzColorParams(), 1
    )
