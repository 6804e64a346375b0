"""Describes each drawn font, and each of its glyphs, once for a document."""

import re
import zlib
from typing import Any

from pymupdf import _mupdf, mupdf

from textlayer.model.fonts import Route, ToUnicode
from textlayer.model.glyphs import REPLACEMENT, Font, Glyph
from textlayer.pdf import objects
from textlayer.pdf.font_program import FontProgram, type3_em
from textlayer.pdf.font_search import FontSearch
from textlayer.pdf.objects import PdfObject

_SUBSET_PREFIX = re.compile(r"^[A-Z]{6}\+")
_STANDARD_ENCODINGS = {
    "WinAnsiEncoding",
    "MacRomanEncoding",
    "MacExpertEncoding",
    "StandardEncoding",
}
_CJK_COLLECTIONS = {"GB1", "CNS1", "Japan1", "Korea1", "KR"}


class FontTable:
    def __init__(self, document: Any) -> None:
        self._search = FontSearch(document)
        self.by_address: dict[int, Font] = {}
        self._glyphs: dict[Font, dict[int, Glyph]] = {}
        self._to_unicode: dict[Font, Any] = {}

    def describe(self, drawn: dict[int, Any], page: PdfObject) -> list[Font]:
        """A Font for each of MuPDF's fonts, which come keyed by address."""
        if new := [address for address in drawn if address not in self.by_address]:
            self._search.add_page(page)
            for address in new:
                self.by_address[address] = self._describe(drawn[address])
        return [self.by_address[address] for address in drawn]

    def glyphs_of(self, font: Font) -> dict[int, Glyph]:
        """The glyphs met so far, by code."""
        return self._glyphs[font]

    def add_glyph(self, font: Font, glyph_id: int, code: int, text: str) -> Glyph:
        cmap = self._to_unicode[font]
        # The plain lookup does not see one-to-many entries, and only ToUnicode makes those.
        mapped = cmap is not None and (len(text) > 1 or _mupdf.ll_pdf_lookup_cmap(cmap, code) > 0)
        glyph = self._glyphs[font][code] = Glyph(font, glyph_id, code, text, mapped)
        return glyph

    def close(self) -> None:
        self._search.close()

    def _describe(self, loaded: Any) -> Font:
        dictionary, description = self._search.find(loaded) or (mupdf.PdfObj(), None)
        descendant = mupdf.pdf_array_get(objects.get(dictionary, "DescendantFonts"), 0)
        subtype = objects.name(descendant, "Subtype") or objects.name(dictionary, "Subtype")
        name = objects.name(dictionary, "BaseFont") or objects.readable(loaded.m_internal.name)
        embedded = subtype == "Type3" or bool(description and description.is_embedded)
        encoding = _encoding(dictionary)
        to_unicode = _to_unicode_state(dictionary, description)
        font = Font(
            id=str(mupdf.pdf_to_num(dictionary) or _inline_id(dictionary)),
            name=_SUBSET_PREFIX.sub("", name),
            type=subtype or "unknown",
            embedded=embedded,
            encoding=encoding,
            to_unicode=to_unicode,
            routes=_routes(dictionary, descendant, subtype, embedded),
            em=type3_em(loaded) if subtype == "Type3" else 1.0,
            source=FontProgram(loaded, embedded),
        )
        self._glyphs[font] = {}
        self._to_unicode[font] = (  # the bindings take the bare pointer sooner than its wrapper
            description.to_unicode.this
            if description and to_unicode is ToUnicode.COMPLETE
            else None
        )
        return font


def _inline_id(dictionary: PdfObject) -> str:
    """An id for a font that is no object of its own, the same from whichever page it is met."""
    printed = mupdf.FzBuffer(0)
    output = mupdf.FzOutput(printed)
    mupdf.pdf_print_obj(output, dictionary, 1, 1)
    output.fz_close_output()
    return f"inline-{zlib.crc32(mupdf.fz_buffer_extract_copy(printed)):08x}"


def _encoding(dictionary: PdfObject) -> str:
    encoding = objects.get(dictionary, "Encoding")
    if mupdf.pdf_is_stream(encoding):
        return "embedded CMap"
    if objects.exists(objects.get(encoding, "Differences")):
        return "custom"
    return (
        objects.name(dictionary, "Encoding") or objects.name(encoding, "BaseEncoding") or "built-in"
    )


def _to_unicode_state(dictionary: PdfObject, description: Any) -> ToUnicode:
    entry = objects.get(dictionary, "ToUnicode")
    if not objects.exists(entry):
        return ToUnicode.MISSING
    if mupdf.pdf_is_name(entry):
        return ToUnicode.IDENTITY
    cmap = description.to_unicode
    if (
        mupdf.pdf_is_stream(entry)
        and cmap
        and (cmap.rlen or cmap.xlen or cmap.mlen or cmap.usecmap)
    ):
        return ToUnicode.COMPLETE
    return ToUnicode.UNREADABLE


def _routes(
    dictionary: PdfObject, descendant: PdfObject, subtype: str, embedded: bool
) -> tuple[Route, ...]:
    if objects.exists(descendant):
        collection = objects.text(descendant, "CIDSystemInfo/Ordering")
        return (Route.CJK_COLLECTION,) if collection in _CJK_COLLECTIONS else ()
    base = objects.name(dictionary, "Encoding") or objects.name(dictionary, "Encoding/BaseEncoding")
    routes = []
    if base in _STANDARD_ENCODINGS or not (base or embedded):
        routes.append(Route.STANDARD_ENCODING)
    differences = objects.elements(objects.get(dictionary, "Encoding/Differences"))
    named = any(_is_known_name(entry) for entry in differences)
    # A Type 1 program names its own glyphs.
    if named or (embedded and subtype in ("Type1", "MMType1") and not base):
        routes.append(Route.GLYPH_NAMES)
    return tuple(routes)


def _is_known_name(entry: PdfObject) -> bool:
    name = objects.readable(mupdf.pdf_to_name(entry))
    return bool(name) and mupdf.fz_unicode_from_glyph_name_strict(name) not in (0, ord(REPLACEMENT))
