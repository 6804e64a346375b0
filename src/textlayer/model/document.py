"""The facts about a whole document."""

from dataclasses import dataclass

from textlayer.model.fonts import FontReport
from textlayer.model.preflight import LabelRange
from textlayer.model.report import Density, Inventory, PageReport, pages_by_rule


@dataclass(frozen=True)
class Catalog:
    """What a file says of itself, outside its pages."""

    page_count: int
    inventory: Inventory
    portfolio: bool = False
    xfa_only: bool = False
    """It has an XFA form, and no ordinary form fields beside it."""
    dynamic_xfa: bool = False
    """That form says that it lays out pages of its own."""
    needs_rendering: bool = False
    """It tells viewers to draw its pages from the XFA form."""
    copying_forbidden: bool = False
    repaired: bool = False
    uncounted_pages: int = 0
    """The pages beyond the number that the file states. `page_count` includes them."""
    language: str = ""
    """The tag that it declares, such as `ar-SA`."""
    labels: tuple[LabelRange, ...] = ()


@dataclass(frozen=True)
class Document:
    """What document rules judge, once the pages are done."""

    catalog: Catalog
    pages: tuple[PageReport, ...]
    fonts: tuple[FontReport, ...]
    density: Density

    def pages_with(self, rule: str) -> list[int]:
        return pages_by_rule(self.pages)[rule]
