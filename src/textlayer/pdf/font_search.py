"""Finds the dictionary behind a drawn font. A device is told only of the loaded font."""

from collections import defaultdict
from itertools import chain
from typing import Any

from pymupdf import mupdf

from textlayer.pdf import damage, objects
from textlayer.pdf.objects import PdfObject

_NAME_BYTES = 31  # MuPDF keeps no more of a font's name


class FontSearch:
    def __init__(self, document: Any) -> None:
        self._document = document
        self._visited: set[int] = set()
        self._unloaded: defaultdict[str, list[tuple[PdfObject, PdfObject]]] = defaultdict(list)
        self._loaded: dict[int, tuple[PdfObject, Any]] = {}
        self._cache_generation: int | None = None

    def add_page(self, page: PdfObject) -> None:
        if self._cache_generation != damage.times_cache_emptied:
            self._cache_generation = damage.times_cache_emptied
            self._visited.clear()
            self._unloaded.clear()
            self._collect(objects.get(mupdf.pdf_trailer(self._document), "Root/AcroForm/DR"))
        self._collect(objects.resources_of(page))
        for annotation in objects.elements(objects.get(page, "Annots")):
            normal = objects.get(annotation, "AP/N")
            for appearance in [normal] if mupdf.pdf_is_stream(normal) else objects.values(normal):
                self._collect(objects.get(appearance, "Resources"))

    def find(self, font: Any) -> tuple[PdfObject, Any] | None:
        """A font's dictionary and MuPDF's description of it, or None for one that has neither."""
        address = int(font.m_internal.this)
        # Loading a font that was never drawn is costly, so those of the right name go first.
        namesakes = self._unloaded.get(objects.readable(font.m_internal.name), [])
        for candidates in chain([namesakes], self._unloaded.values()):
            while candidates and address not in self._loaded:
                self._load(*candidates.pop())
            if address in self._loaded:
                break
        return self._loaded.get(address)

    def close(self) -> None:
        for _, description in self._loaded.values():
            mupdf.ll_pdf_drop_font(description)
        self._loaded.clear()

    def _load(self, font: PdfObject, resources: PdfObject) -> None:
        stack = mupdf.pdf_resource_stack()
        stack.resources = resources.m_internal
        try:
            description = mupdf.ll_pdf_load_font(self._document.m_internal, stack, font.m_internal)
        except mupdf.FzErrorBase:
            return  # then it is not the font that was drawn
        address = int(description.font.this)
        if address in self._loaded:
            mupdf.ll_pdf_drop_font(description)
        else:
            self._loaded[address] = font, description

    def _collect(self, outermost: PdfObject) -> None:
        pending = [outermost]
        while pending:
            resources = pending.pop()
            if not (objects.exists(resources) and objects.first_visit(resources, self._visited)):
                continue
            fonts = self._unvisited(resources, "Font")
            drawings = self._unvisited(resources, "XObject") + self._unvisited(resources, "Pattern")
            for state in self._unvisited(resources, "ExtGState"):
                fonts.extend(
                    filter(mupdf.pdf_is_dict, objects.elements(objects.get(state, "Font")))
                )
                drawings.append(objects.get(state, "SMask/G"))
            for font in fonts:
                self._unloaded[_loaded_name(font)].append((font, resources))
            pending.extend(objects.get(owner, "Resources") for owner in drawings + fonts)

    def _unvisited(self, resources: PdfObject, kind: str) -> list[PdfObject]:
        table = objects.get(resources, kind)
        if not objects.first_visit(table, self._visited):
            return []
        return [obj for obj in objects.values(table) if objects.first_visit(obj, self._visited)]


def _loaded_name(font: PdfObject) -> str:
    name = (
        objects.name(font, "BaseFont")
        or objects.name(font, "Name")
        or f"Type3 ({mupdf.pdf_to_num(font)} 0 R)"
    )
    return name[:_NAME_BYTES]
