"""The one pass over a page."""

from typing import Any

import numpy as np
import pymupdf
from pymupdf import mupdf

from textlayer.model.findings import Box
from textlayer.model.page import Page, Raster
from textlayer.pdf import raster
from textlayer.pdf.fonts import FontTable
from textlayer.pdf.graphics import read_drawings, read_images
from textlayer.pdf.placements import read_text
from textlayer.pdf.recorder import Recorder


class LoadedPage:
    """Implements `PageSource`."""

    def __init__(self, page: Any, most_pixels: int) -> None:
        self._most_pixels = most_pixels
        self.page = page
        self.dictionary = mupdf.pdf_page_from_fz_page(page).obj()
        bounds = mupdf.fz_bound_page(page)
        self.box: Box = (bounds.x0, bounds.y0, bounds.x1, bounds.y1)
        self.costly_checks: list[str] = []

    def render(self, why: str, scale: float, box: Box | None = None, text: bool = True) -> Raster:
        if why not in self.costly_checks:
            self.costly_checks.append(why)
        return raster.render(self.page, scale, box or self.box, self._most_pixels, text)

    def extracted_text(self) -> str:
        text_page = mupdf.FzStextPage(self.page, mupdf.FzStextOptions(pymupdf.TEXTFLAGS_TEXT))
        return str(pymupdf.TextPage(text_page).extractText())


def read_page(loaded: LoadedPage, number: int, fonts: FontTable) -> Page:
    pymupdf.TOOLS.mupdf_warnings()  # discards those of earlier work
    recorder = Recorder(loaded.box)
    mupdf.fz_run_page(loaded.page, recorder, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(recorder)
    problems = tuple(pymupdf.TOOLS.mupdf_warnings().splitlines())

    contexts = np.array(
        [(*context.clip, context.alpha) for context in recorder.contexts], np.float32
    )
    with np.errstate(all="ignore"):  # a damaged matrix gives infinities, which land off the page
        text = read_text(
            recorder, contexts, fonts.describe(recorder.fonts, loaded.dictionary), fonts
        )
    placements = text.placements
    return Page(
        number=number,
        width=loaded.box[2],
        height=loaded.box[3],
        fonts=text.fonts,
        glyphs=text.glyphs,
        counts=np.bincount(placements.glyph[placements.said], minlength=len(text.glyphs)),
        placements=placements,
        runs=text.runs,
        actual_texts=text.actual_texts,
        images=read_images(recorder, contexts),
        drawings=read_drawings(recorder, contexts),
        problems=problems,
        source=loaded,
    )
