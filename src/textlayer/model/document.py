"""The facts about a whole document."""

from dataclasses import dataclass

from textlayer.model.fonts import FontReport
from textlayer.model.report import Density, Inventory, PageReport


@dataclass(frozen=True)
class Catalog:
    """What a file says of itself, outside its pages."""

    page_count: int
    inventory: Inventory


@dataclass(frozen=True)
class Document:
    """What document rules judge, once the pages are done."""

    catalog: Catalog
    pages: tuple[PageReport, ...]
    fonts: tuple[FontReport, ...]
    density: Density
