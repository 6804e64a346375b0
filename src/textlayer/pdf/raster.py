"""Renders a page, or a part of it, in grey."""

import math
from collections.abc import Set
from typing import Any

import numpy as np
from pymupdf import mupdf

from textlayer.model.findings import Box
from textlayer.model.page import Raster
from textlayer.pdf.damage import pictures_complained, take_complaints
from textlayer.pdf.omitting import OmittingDevice
from textlayer.pdf.pixmaps import in_grey, new_pixmap, pixel_bounds
from textlayer.pdf.relay import Relay
from textlayer.pdf.shrinking import ShrinkingDevice

MAX_SIDE = 30_000  # bounds a sliver, whose area is small however long it is


def render(
    display_list: Any,
    scale: float,
    box: Box,
    most_pixels: int,
    text: bool = True,
    omit: Set[bytes] = frozenset(),
    by_hue: bool = False,
    has_shading: bool = False,
) -> Raster:
    """`omit` holds spans of text to leave out, as the recorder copied them.

    With `by_hue`, the levels are those of red, green or blue: whichever varies most.
    """
    width, height = max(1.0, box[2] - box[0]), max(1.0, box[3] - box[1])
    scale = min(scale, math.sqrt(most_pixels / (width * height)), MAX_SIDE / max(width, height))
    matrix = mupdf.FzMatrix(scale, 0, 0, scale, 0, 0)
    bounds = pixel_bounds(box, matrix)
    bounds.x1, bounds.y1 = max(bounds.x1, bounds.x0 + 1), max(bounds.y1, bounds.y0 + 1)
    # On a grey pixmap, MuPDF draws a shading in spot colours as black.
    space = mupdf.fz_device_rgb() if by_hue or has_shading else mupdf.fz_device_gray()
    pixmap = new_pixmap(space, bounds)
    device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixmap)
    if not text:
        # MuPDF skips a call that a device lacks. Its culling device would bound every glyph.
        device.m_internal.fill_text = device.m_internal.stroke_text = None
    take_complaints()  # those of earlier work
    shrinking = None if by_hue else ShrinkingDevice(device, bounds)
    device = shrinking or Relay(device)
    if omit:
        device = OmittingDevice(device, omit)
    mupdf.fz_run_display_list(display_list, device, matrix, mupdf.FzRect(bounds), mupdf.FzCookie())
    device.close()
    damaged = pictures_complained() or bool(shrinking and shrinking.damaged)
    if has_shading and not by_hue:
        pixmap = in_grey(pixmap)
    pixels = np.array(pixmap.fz_pixmap_samples_memoryview(), np.uint8)
    if by_hue:
        channels = pixels.reshape(-1, 3)
        pixels = channels[:, channels[::7].std(axis=0).argmax()].copy()
    left, top = bounds.x0 / scale, bounds.y0 / scale
    return Raster(pixels.reshape(pixmap.h(), pixmap.w()), left, top, scale, damaged)
