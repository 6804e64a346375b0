"""Sets words in the faces built into MuPDF, to compare with a picture of them."""

import html
from collections.abc import Sequence

import numpy as np
import pymupdf
from pymupdf import mupdf

from textlayer.model.page import Specimens
from textlayer.pdf.pixmaps import new_pixmap

EM = 20  # pixels
PITCH = 2 * EM  # between lines, so that none reaches into the next
WIDTH = 14 * EM  # a longer word is cut short

_STYLE = (
    f"body, p {{margin: 0; white-space: pre; line-height: 2}} body {{margin-left: {EM // 2}px}}"
)


def set_words(words: Sequence[str], face: str) -> Specimens:
    """`face` is CSS. MuPDF's HTML engine is the one that joins Arabic and forms Indic clusters."""
    lines = "".join(f"<p>&lrm;{html.escape(word)}</p>" for word in words)
    story = pymupdf.Story(lines, f"{_STYLE} p {{{face}}}", em=EM)
    bounds = mupdf.FzIrect(0, 0, WIDTH, len(words) * PITCH)
    story.place((0, 0, WIDTH, bounds.y1 + PITCH))
    pixmap = new_pixmap(mupdf.fz_device_gray(), bounds)
    device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixmap)
    mupdf.fz_draw_story(story.this, device, mupdf.FzMatrix())
    mupdf.fz_close_device(device)
    pixels = np.array(pixmap.fz_pixmap_samples_memoryview(), np.uint8)
    return Specimens(pixels.reshape(len(words), PITCH, WIDTH), EM)
