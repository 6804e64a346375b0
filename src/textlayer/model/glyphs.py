"""Facts about drawn text: fonts, their glyphs, and where each glyph is placed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Protocol
from unicodedata import category

import numpy as np
from numpy.typing import NDArray

from textlayer.model.bitmap import Bitmap
from textlayer.model.fonts import Route, ToUnicode

Floats = NDArray[np.float32]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]

REPLACEMENT = "\ufffd"

# A glyph's box in ems about its baseline. Fonts' own ascent and descent are too often wrong.
ASCENT = 0.8
DESCENT = 0.2

SPACE_GAP = 0.15  # ems; MuPDF puts a space in any wider gap


class FontSource(Protocol):
    """The costly questions about a font, answered on demand while its document is open."""

    def has_ink(self, glyph_id: int) -> bool: ...

    def ink_span(self, glyph_id: int) -> tuple[float, float]:
        """Where a glyph's ink starts and ends, to the right of its origin, in the font's units."""

    def draw(self, glyph_ids: list[int]) -> list[Bitmap | None]:
        """The glyphs at a fixed number of pixels per em. None for one that cannot be drawn."""

    def draw_fitted(self, glyph_id: int, flipped: bool) -> Bitmap | None:
        """A glyph at a size that suits it, whatever the em."""

    def own_text(self, glyph_id: int) -> str:
        """What the font program says a glyph is, by its name or its cmap. Empty if nothing."""

    def own_cmap(self) -> dict[int, str]:
        """Glyph id to character, by the embedded font program's own Unicode cmap."""

    def own_substitutes(self) -> dict[int, str]:
        """Glyph id to text, for the conjuncts and joined forms that its GSUB table makes."""


@dataclass(frozen=True, eq=False)
class Font:
    """A font that is drawn. One object serves every page of its document."""

    id: str
    name: str
    type: str
    embedded: bool
    encoding: str
    to_unicode: ToUnicode
    """COMPLETE stands for any map that parses: coverage depends on the glyphs drawn."""
    routes: tuple[Route, ...]
    """Those that the font dictionary offers. The program's own cmap is behind `source`."""
    em: float
    """The height of an em in the font's own units: 1, except in some Type 3 fonts. It is negative
    where their glyphs are stored upside down. Runs and placements already allow for it."""
    source: FontSource


@dataclass(frozen=True, eq=False)
class Glyph:
    """One character code of one font. One object serves every page of its document."""

    font: Font
    glyph_id: int
    code: int
    """The character code in a simple font, the CID in a composite one."""
    text: str
    """What the font says it is: several characters for a ligature, U+FFFD for no answer."""
    in_to_unicode: bool

    @property
    def copied(self) -> str:
        """What MuPDF gives by default, which is the raw code where the text is unknown."""
        if self.text == REPLACEMENT and 0 <= self.code < 0xD800:
            return chr(self.code)
        return self.text

    def has_ink(self) -> bool:
        return self.font.source.has_ink(self.glyph_id)


@lru_cache(maxsize=1 << 14)
def is_printable(character: str) -> bool:
    """Format characters count: joiners and direction marks belong to sound text."""
    return character != REPLACEMENT and category(character) not in ("Cc", "Co", "Cs", "Cn")


# These two are no enums, because numpy compares an array with a plain int several times as fast.
class Paint:
    """How text is painted. No flag is render mode 3; CLIP alone is mode 7 or a pattern fill."""

    INVISIBLE = 0
    FILL = 1
    STROKE = 2
    CLIP = 4


class Break:
    """What an extractor puts before a glyph, going by its distance from the one before."""

    NONE = 0
    SPACE = 1
    LINE = 2
    PARAGRAPH = 3


@dataclass(frozen=True)
class Runs:
    """Columns with a row for each stretch of glyphs that share a font, size and paint."""

    font: Ints
    """Index into the page's fonts."""
    matrix: Floats
    """Rows of a, b, c, d: from ems (y up) to the page (y down)."""
    size: Floats
    vertical: Mask
    paint: Ints
    color: Ints
    """0xRRGGBB."""
    alpha: Floats
    """With that of the enclosing groups. Inside a soft mask's definition it is 0."""
    masked: Mask
    """Under a soft mask or a blend mode that may keep it from showing."""
    clip: Floats
    """The box of the clip path, within the page."""
    odd_clip: Mask
    """Whether the clip is no rectangle, and so hides more than its box tells."""
    order: Ints
    """Place in the painting order, which fills and images share."""

    @property
    def painted(self) -> Mask:
        """Those that are neither invisible nor wholly transparent."""
        painted: Mask = (self.paint != Paint.INVISIBLE) & (self.alpha > 0)
        return painted


@dataclass(frozen=True)
class Placements:
    """Columns with a row for each drawn glyph, in drawing order."""

    glyph: Ints
    """Index into the page's glyphs."""
    run: Ints
    x: Floats
    y: Floats
    advance: Floats
    """In ems."""
    gap: Floats
    """Ems along the line from the end of the previous glyph to this one's origin."""
    breaks: NDArray[np.int8]
    clipped: Mask
    """Wholly off the page or outside its clip, where MuPDF drops it."""
    replaced: Mask
    """Inside an ActualText span, which speaks in its place."""
    said: Mask
    """Extracted as its font's text: not clipped, replaced, or an overprint of the last glyph."""
    measure_boxes: Callable[[], Floats]

    def __len__(self) -> int:
        return len(self.glyph)

    @cached_property
    def boxes(self) -> Floats:
        return self.measure_boxes()


@dataclass(frozen=True)
class ActualText:
    """Text that stands in for the placements from `start` up to `stop`."""

    start: int
    stop: int
    text: str
