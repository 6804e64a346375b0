"""The one pass over a page."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
import pymupdf
from pymupdf import mupdf

from textlayer.model.document import Catalog
from textlayer.model.findings import Box
from textlayer.model.glyphs import Ints
from textlayer.model.page import Page, Raster
from textlayer.model.picture import Picture
from textlayer.pdf import annotations, glyph_raster, layers, pictures, raster, specimens
from textlayer.pdf.damage import damage_of, take_complaints
from textlayer.pdf.fonts import FontTable
from textlayer.pdf.graphics import read_contexts, read_images, read_paths
from textlayer.pdf.placements import read_text
from textlayer.pdf.recorder import record
from textlayer.pdf.recording import Recording


class LoadedPage:
    """Implements `PageSource`."""

    def __init__(
        self,
        page: Any,
        number: int,
        fonts: FontTable,
        catalog: Catalog,
        most_pixels: int,
        document_memo: dict[object, Any],
        conditions: layers.Conditions | None = None,
    ) -> None:
        self._most_pixels = most_pixels
        self.page, self.number, self.fonts, self.catalog = page, number, fonts, catalog
        self.recording = Recording()
        self.dictionary = mupdf.pdf_page_from_fz_page(page).obj()
        bounds = mupdf.fz_bound_page(page)
        self.box: Box = (bounds.x0, bounds.y0, bounds.x1, bounds.y1)
        self.costly_checks: list[str] = []
        self.document_memo = document_memo
        self.has_layers_off = bool(conditions and conditions.settle(self.dictionary))

    def render(self, why: str, scale: float, box: Box | None = None, text: bool = True) -> Raster:
        return self._render(why, scale, box or self.box, text=text)

    def render_by_hue(self, why: str, scale: float, box: Box) -> Raster:
        return self._render(why, scale, box, text=False, by_hue=True)

    def render_without(self, why: str, scale: float, box: Box, runs: Ints) -> Raster:
        spans = {self.recording.items[run] for run in runs.tolist()}
        return self._render(why, scale, box, omit=spans)

    def _render(self, why: str, scale: float, box: Box, **options: Any) -> Raster:
        if why not in self.costly_checks:
            self.costly_checks.append(why)
        shading = self.recording.has_shading
        return raster.render(
            self._display_list, scale, box, self._most_pixels, has_shading=shading, **options
        )

    @cached_property
    def _display_list(self) -> Any:
        """Renders share one reading of the page, and each skips what lies outside its box."""
        return mupdf.fz_new_display_list_from_page(self.page)

    def stored_picture(self, row: int) -> Picture:
        from textlayer.pdf.decoding import StoredPicture  # loads Pillow

        return StoredPicture(self.recording.images[self.recording.image_addresses[row]].m_internal)

    set_words = staticmethod(specimens.set_words)

    def sheet(self) -> Box:
        bounds = mupdf.fz_bound_page_box(self.page, mupdf.FZ_MEDIA_BOX)
        return bounds.x0, bounds.y0, bounds.x1, bounds.y1

    def with_all_layers(self) -> Page | None:
        if not self.has_layers_off:
            return None
        again = LoadedPage(
            self.page, self.number, self.fonts, self.catalog, self._most_pixels, self.document_memo
        )
        again.costly_checks = self.costly_checks
        return read_page(again, all_layers=True)

    def picture(self, box: Box, width: int, height: int, blanked: Sequence[Box] = ()) -> str | None:
        return pictures.picture(self._display_list, box, width, height, blanked)

    draw_reference = staticmethod(glyph_raster.draw_reference)

    def extracted_text(self) -> str:
        text_page = mupdf.FzStextPage(mupdf.FzRect(*self.box))
        device = mupdf.fz_new_stext_device(text_page, mupdf.FzStextOptions(pymupdf.TEXTFLAGS_TEXT))
        mupdf.fz_run_page(self.page, device, mupdf.FzMatrix(), mupdf.FzCookie())  # with annotations
        mupdf.fz_close_device(device)
        return str(pymupdf.TextPage(text_page).extractText())


@np.errstate(all="ignore")  # a damaged matrix gives infinities, which land off the page
def read_page(loaded: LoadedPage, all_layers: bool = False) -> Page:
    fonts = loaded.fonts
    take_complaints()  # those of earlier work
    notes = annotations.on_page(loaded.page)
    contents = partial(layers.run_all_layers if all_layers else _run_contents, loaded.page)
    parts = [contents, *(partial(annotations.run, note) for note in notes)]
    describe = partial(fonts.describe, page=loaded.dictionary)
    recording = loaded.recording = record(parts, fonts.by_address, describe)
    damage = damage_of(loaded.page, take_complaints())

    contexts = read_contexts(recording, loaded.box)
    text = read_text(recording, contexts, describe(recording.fonts), fonts)
    placements = text.placements
    return Page(
        number=loaded.number,
        width=loaded.box[2],
        height=loaded.box[3],
        fonts=text.fonts,
        glyphs=text.glyphs,
        counts=np.bincount(placements.glyph[placements.said], minlength=len(text.glyphs)),
        placements=placements,
        runs=text.runs,
        actual_texts=text.actual_texts,
        graphic_texts=recording.graphic_texts,
        images=read_images(recording, contexts),
        fills=read_paths(recording.fills, contexts),
        strokes=read_paths(recording.strokes, contexts),
        annotations=annotations.describe(notes, recording.part_ends),
        damage=damage,
        catalog=loaded.catalog,
        source=loaded,
    )


def _run_contents(page: Any, device: Any) -> None:
    mupdf.fz_run_page_contents(page, device, mupdf.FzMatrix(), mupdf.FzCookie())
