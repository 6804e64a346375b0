"""Sets text in a Type 3 face of little patterns, which look like no letters at all."""

import random
import textwrap

import pymupdf

from synthetic_samples.font_maps import set_to_unicode
from synthetic_samples.typeset import MARGIN, new_document

_CELLS = 7  # to the side of a pattern


def in_strange_face(text: str) -> pymupdf.Document:
    return in_type3(text, {c: _pattern(c) for c in text})


def in_type3(text: str, paths: dict[str, str], matrix: str = ".001 0 0 .001") -> pymupdf.Document:
    """`text` is ASCII, and `paths` paints each of its characters on a body 800 units wide."""
    document = new_document()
    codes = sorted(map(ord, paths))
    glyphs = (f"/g{c} {_stream(document, '800 0 d0 ' + paths[chr(c)])} 0 R" for c in codes)
    font = document.get_new_xref()
    document.update_object(
        font,
        f"<</Type/Font/Subtype/Type3/FontBBox[0 0 0 0]/FontMatrix[{matrix} 0 0]"
        f"/CharProcs<<{' '.join(glyphs)}>>/FirstChar 0/LastChar 127/Widths[{'800 ' * 128}]"
        f"/Encoding<</Differences[{' '.join(f'{c}/g{c}' for c in codes)}]>>>>",
    )
    set_to_unicode(document, font, {code: chr(code) for code in codes}, code_bytes=1)
    lines = "".join(f"<{line.encode().hex()}>'" for line in textwrap.wrap(text, 50))
    page = document[0]
    document.xref_set_key(page.xref, "Resources", f"<</Font<</T {font} 0 R>>>>")
    page.set_contents(_stream(document, f"BT /T 11 Tf 14 TL {MARGIN} 760 Td {lines} ET"))
    return document


def _pattern(character: str) -> str:
    if character == " ":
        return ""
    rng = random.Random(character)
    cells = [(x, y) for x in range(_CELLS) for y in range(_CELLS) if rng.random() < 0.6]
    return "".join(f"{x * 100} {y * 100} 100 100 re " for x, y in cells) + "f"


def _stream(document: pymupdf.Document, content: str) -> int:
    xref = document.get_new_xref()
    document.update_object(xref, "<<>>")
    document.update_stream(xref, content.encode())
    return xref
