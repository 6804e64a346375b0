"""The facts that one pass over a page yields."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property, wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple, cast

import numpy as np
from numpy.typing import NDArray

from textlayer.model.bitmap import Bitmap
from textlayer.model.document import Catalog
from textlayer.model.findings import Box
from textlayer.model.glyphs import (
    ActualText,
    Floats,
    Font,
    Glyph,
    Ints,
    Mask,
    Paint,
    Placements,
    Runs,
)
from textlayer.model.picture import Picture

WHITE = 0xFFFFFF


@dataclass(frozen=True)
class Images:
    """Columns with a row for each drawn image. Some pages are made of thousands."""

    box: Floats
    """Where each lands, within its clip."""
    matrix: Floats
    """Rows of a to f: from the unit square, with the first row of pixels at y = 0, to the page."""
    width: Ints
    height: Ints
    """In pixels, of the image or of its mask if that is finer."""
    stencil: Mask
    alpha: Floats
    order: Ints

    def __len__(self) -> int:
        return len(self.order)


@dataclass(frozen=True)
class Paths:
    """Columns with a row for each painted path, in painting order. A map has a million."""

    box: Floats
    """Where each one's paint lands, within its clip."""
    color: Ints
    """0xRRGGBB, or -1 for a shading or a pattern."""
    alpha: Floats
    order: Ints
    """Its place in the one painting order of text, paths and images."""
    complexity: Ints
    """Roughly its number of points: 2 for a line, under 8 for a rectangle, dozens for a letter."""
    is_box: Mask
    """Whether it is a single shape with four corners, under no clip of another shape."""
    pen: Floats
    """A stroke's width in points, by half of which its box is grown all round. 0 for a fill."""

    def __len__(self) -> int:
        return len(self.order)


@dataclass(frozen=True)
class Annotation:
    """A note, mark or form field on the page. Links and pop-ups are left out."""

    subtype: str
    """As PDF names it: `StrikeOut`, `Redact`, `Stamp`, or `Widget` for a form field."""
    boxes: tuple[Box, ...]
    """The stretches of text that it marks, or else its own box."""
    orders: range
    """The places in the painting order of what it draws."""
    text: str
    """The visible value of a text field, or the text of a free-text annotation."""
    ticked: bool
    """Whether it is a check box or a radio button that is on."""


class Damage(Enum):
    NONE = auto()
    SKIPPED = auto()
    """Some drawing instructions made no sense, and were skipped."""
    PICTURE_SKIPPED = auto()
    """Among them is a picture or a form that is missing or cannot be loaded."""
    LOST = auto()
    """A stream of drawing instructions is missing, or breaks off."""


@dataclass(frozen=True)
class Raster:
    pixels: NDArray[np.uint8]
    """Grey levels, with white at 255."""
    left: float
    top: float
    scale: float
    """Pixels per point."""
    damaged: bool = False
    """Whether some picture in it could not be decoded to its end."""

    @property
    def origin(self) -> Floats:
        """Its top left corner on the page."""
        return np.array([self.left, self.top], np.float32)


@dataclass(frozen=True)
class Specimens:
    """Words in black on white."""

    pixels: NDArray[np.uint8]
    """A picture for each word, whose middle is about that of the line."""
    em: float
    """In pixels."""


class PageSource(Protocol):
    """The costly questions about a page, answered on demand while it is being judged."""

    costly_checks: list[str]
    document_memo: dict[object, Any]
    """Shared by the pages read from one open document. It may save work, never change a result."""

    def render(self, why: str, scale: float, box: Box | None = None, text: bool = True) -> Raster:
        """What the page shows, with or without its glyphs. `why` goes into the report."""

    def render_by_hue(self, why: str, scale: float, box: Box) -> Raster:
        """The page without its glyphs, in whichever of red, green and blue varies most."""

    def render_without(self, why: str, scale: float, box: Box, runs: Ints) -> Raster:
        """What the page would show if these runs were not painted."""

    def stored_picture(self, row: int) -> Picture:
        """One of the page's images, apart from where it is drawn."""

    def set_words(self, words: Sequence[str], face: str) -> Specimens:
        """What these words would look like in a face, which is given as CSS."""

    def sheet(self) -> Box:
        """The MediaBox. The page as displayed may be cropped from it."""

    def with_all_layers(self) -> "Page | None":
        """The page with every optional layer on. None if none can be off."""

    def picture(self, box: Box, width: int, height: int, blanked: Sequence[Box] = ()) -> str | None:
        """A part of the page in colour, as a `data:` URI of at most this many pixels.

        The `blanked` boxes are painted over.
        """

    def draw_reference(self, character: str) -> Bitmap | None:
        """A character in MuPDF's own face for its script, if it has one."""

    def extracted_text(self) -> str:
        """MuPDF's own text, with its bidirectional reordering. It costs a second pass."""


@dataclass(frozen=True, eq=False)
class Page:
    number: int
    width: float
    height: float
    fonts: list[Font]
    glyphs: list[Glyph]
    """The distinct glyphs that are drawn."""
    counts: Ints
    """How often each of them is said."""
    placements: Placements
    runs: Runs
    actual_texts: list[ActualText]
    graphic_texts: list[tuple[range, str]]
    """ActualText that stands for paths or images alone, with their places in the painting order."""
    images: Images
    fills: Paths
    """Filled paths and shadings."""
    strokes: Paths
    annotations: list[Annotation]
    damage: Damage
    catalog: Catalog
    source: PageSource
    memo: dict[object, Any] = field(default_factory=dict)

    @cached_property
    def texts(self) -> list[str]:
        """What each of the distinct glyphs says."""
        return [glyph.text for glyph in self.glyphs]

    @cached_property
    def alphabet(self) -> frozenset[str]:
        """Every character that the page's fonts claim: a cheap gate for rules."""
        return frozenset("".join(self.texts))

    @cached_property
    def sizes(self) -> Floats:
        """Each placement's font size, in points."""
        return self.runs.size.take(self.placements.run)

    @property
    def invisible(self) -> Mask:
        """The placements in render mode 3, as those of most OCR layers are."""
        return cast(Mask, (self.runs.paint == Paint.INVISIBLE).take(self.placements.run))

    @property
    def path_count(self) -> int:
        return len(self.fills) + len(self.strokes)

    @property
    def path_boxes(self) -> Floats:
        """Those of the fills, then those of the strokes."""
        return np.concatenate((self.fills.box, self.strokes.box))

    @property
    def path_points(self) -> Ints:
        """The complexity of each, in the same order."""
        return np.concatenate((self.fills.complexity, self.strokes.complexity))

    @property
    def type3_runs(self) -> Mask:
        return np.array([font.type == "Type3" for font in self.fonts], bool)[self.runs.font]

    def where(self, test: Callable[[Glyph], object]) -> Mask:
        """The said placements whose glyph passes a test."""
        return self.where_any(test) & self.placements.said

    def where_text(self, test: Callable[[str], object], texts: list[str] | None = None) -> Mask:
        """The said placements whose text passes a test. `texts` stand in for the glyphs' own."""
        passing = np.fromiter(map(test, texts or self.texts), bool, len(self.glyphs))
        return cast(Mask, passing.take(self.placements.glyph) & self.placements.said)

    def where_any(self, test: Callable[[Glyph], object]) -> Mask:
        """The placements whose glyph passes a test, whether they are said or not."""
        passing = np.fromiter(map(test, self.glyphs), bool, len(self.glyphs))
        return cast(Mask, passing.take(self.placements.glyph))


T = TypeVar("T")
Keys = TypeVarTuple("Keys")


def once_per_page(measure: Callable[[Page, *Keys], T]) -> Callable[[Page, *Keys], T]:
    """Lets several rules share a measurement. Any further arguments are part of the key."""

    @wraps(measure)
    def remembered(page: Page, *keys: *Keys) -> T:
        key = (measure, keys) if keys else measure
        if key not in page.memo:
            page.memo[key] = measure(page, *keys)
        found: T = page.memo[key]
        return found

    return remembered


def once_per_document(measure: Callable[[*Keys], T]) -> Callable[[Page, *Keys], T]:
    """Lets pages share a measurement. It is not given the page, so cannot depend on one."""

    def remembered(page: Page, *keys: *Keys) -> T:
        memo, key = page.source.document_memo, (measure, keys)
        if key not in memo:
            memo[key] = measure(*keys)
        found: T = memo[key]
        return found

    return remembered
