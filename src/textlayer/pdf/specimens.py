"""Sets words in the faces built into MuPDF, to compare with a picture of them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from pymupdf import mupdf

from textlayer.model.page import Specimens

EM = 24  # pixels
PITCH = 2 * EM  # between lines, so that none reaches into the next
BASELINE = 1.3 * EM  # below the top of a line
MARGIN = EM


def set_words(words: Sequence[str], face: str) -> Specimens:
    """`face` is one of PDF's standard fonts. Other scripts fall back to Noto, unshaped."""
    text, lengths = mupdf.FzText(), []
    for row, word in enumerate(words):
        start = mupdf.FzMatrix(EM, 0, 0, -EM, MARGIN, row * PITCH + BASELINE)
        end = mupdf.fz_show_string(text, _font(face), start, word, 0, 0, 0, 0)
        lengths.append(end.e - MARGIN)
    bounds = mupdf.FzIrect(0, 0, int(max(lengths)) + 2 * MARGIN, len(words) * PITCH)
    grey = mupdf.fz_device_gray()
    pixmap = mupdf.fz_new_pixmap_with_bbox(grey, bounds, mupdf.FzSeparations(), 0)
    mupdf.fz_clear_pixmap_with_value(pixmap, 255)
    device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixmap)
    mupdf.fz_fill_text(device, text, mupdf.FzMatrix(), grey, (0,), 1, mupdf.FzColorParams())
    mupdf.fz_close_device(device)
    pixels = np.array(pixmap.fz_pixmap_samples_memoryview(), np.uint8).reshape(pixmap.h(), -1)
    return Specimens(pixels, np.array(lengths, np.float32), EM, MARGIN)


@cache
def _font(face: str) -> Any:
    return mupdf.fz_new_base14_font(face)
