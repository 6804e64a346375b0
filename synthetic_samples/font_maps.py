"""Breaks the way from a font's codes to Unicode."""

from collections.abc import Callable

import pymupdf

from synthetic_samples.typeset import PROSE, write


def remove_to_unicode(document: pymupdf.Document, font_xref: int) -> None:
    document.xref_set_key(font_xref, "ToUnicode", "null")


def set_to_unicode(
    document: pymupdf.Document, font_xref: int, texts: dict[int, str], code_bytes: int = 2
) -> None:
    entries = "".join(
        f"1 beginbfchar <{code:0{2 * code_bytes}x}> <{text.encode('utf-16-be').hex()}> endbfchar\n"
        for code, text in sorted(texts.items())
    )
    cmap = (
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Sample def\n"
        f"1 begincodespacerange <{'00' * code_bytes}> <{'ff' * code_bytes}> endcodespacerange\n"
        f"{entries}endcmap CMapName currentdict /CMap defineresource pop end end"
    )
    xref = document.get_new_xref()
    document.update_object(xref, "<<>>")
    document.update_stream(xref, cmap.encode())
    document.xref_set_key(font_xref, "ToUnicode", f"{xref} 0 R")


def write_remapped(
    page: pymupdf.Page,
    says: Callable[[str], str | None],
    text: str = PROSE,
    *,
    font: str = "tiro",
    **options: object,
) -> int:
    """Sets text whose characters extract as `says` tells. None leaves one out of the map."""
    xref = write(page, text, font=font, **options)
    face = pymupdf.Font(font)
    said = {face.has_glyph(ord(c)): says(c) for c in sorted(set(text) - {"\n"})}
    set_to_unicode(page.parent, xref, {code: s for code, s in said.items() if s is not None})
    return xref
