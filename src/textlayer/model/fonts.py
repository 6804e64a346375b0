"""What a report says about a font."""

from dataclasses import dataclass
from enum import StrEnum

from textlayer.model.findings import Verdict


class ToUnicode(StrEnum):
    """The state of a font's ToUnicode map, judged on the codes that are drawn."""

    COMPLETE = "complete"
    PARTIAL = "partial"
    IDENTITY = "identity"
    UNREADABLE = "unreadable"
    MISSING = "missing"


class Route(StrEnum):
    """A way from a character code to Unicode, other than ToUnicode."""

    STANDARD_ENCODING = "standard_encoding"
    GLYPH_NAMES = "glyph_names"
    CJK_COLLECTION = "cjk_collection"
    FONT_CMAP = "font_cmap"


@dataclass(frozen=True)
class FontReport:
    id: str
    """Tells apart fonts of one name: the PDF object number, where the font has one."""
    name: str
    type: str
    embedded: bool
    encoding: str
    to_unicode: ToUnicode
    routes: tuple[Route, ...]
    glyphs: int
    """Glyphs drawn, spaces included."""
    unmapped: int
    """Of those, how many reach no Unicode character by any route that MuPDF takes."""
    printable_ratio: float
    pages: tuple[int, ...]
    verdict: Verdict
