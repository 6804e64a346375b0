"""Renders a page, or a part of it, in colour, for people to look at."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any

from pymupdf import mupdf

from textlayer.model.findings import Box
from textlayer.pdf.damage import pictures_complained
from textlayer.pdf.pixmaps import new_pixmap, pixel_bounds

BLANKED_GREY = 64
JPEG_QUALITY = 70  # text stays crisp at twice the size that it is displayed at


def picture(
    display_list: Any, box: Box, width: int, height: int, blanked: Sequence[Box]
) -> str | None:
    """A `data:` URI of at most this many pixels, or None if MuPDF cannot draw it."""
    scale = min(width / max(1.0, box[2] - box[0]), height / max(1.0, box[3] - box[1]))
    matrix = mupdf.FzMatrix(scale, 0, 0, scale, 0, 0)
    bounds = pixel_bounds(box, matrix)
    if mupdf.fz_is_empty_irect(bounds):
        return None
    try:
        rgb = mupdf.fz_device_rgb()
        pixmap = new_pixmap(rgb, bounds)
        device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixmap)
        mupdf.fz_run_display_list(
            display_list, device, matrix, mupdf.FzRect(bounds), mupdf.FzCookie()
        )
        mupdf.fz_close_device(device)
        if blanked:  # clearing a rectangle would take the blue channel for alpha
            grey = new_pixmap(rgb, bounds, BLANKED_GREY)
        for each in blanked:
            area = mupdf.fz_irect_from_rect(mupdf.fz_transform_rect(mupdf.FzRect(*each), matrix))
            mupdf.fz_copy_pixmap_rect(pixmap, grey, area, mupdf.FzDefaultColorspaces())
        jpeg = mupdf.fz_new_buffer_from_pixmap_as_jpeg(
            pixmap, mupdf.FzColorParams(), JPEG_QUALITY, 0
        )
    except mupdf.FzErrorBase:  # a missing illustration must not change the page's verdict
        return None
    finally:
        pictures_complained()  # so that a later page hears of the damage too
    return "data:image/jpeg;base64," + b64encode(mupdf.fz_buffer_extract_copy(jpeg)).decode()
