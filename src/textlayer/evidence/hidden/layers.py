"""Text in optional layers that are off. MuPDF skips it, and pdfminer.six and pypdf read it."""

import numpy as np

from textlayer.evidence.hidden.wording import says_something
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page, once_per_page


@once_per_page
def switched_off(page: Page) -> tuple[Page, Mask] | None:
    """The page with all its layers on, and the placements that only it has."""
    whole = page.source.with_all_layers()
    if whole is None:
        return None
    shown = set(_spots(page))
    off = says_something(whole) & np.array([spot not in shown for spot in _spots(whole)], np.bool_)
    return (whole, off) if off.any() else None


def _spots(page: Page) -> "zip[tuple[str, float, float]]":
    placements = page.placements
    texts = [page.glyphs[glyph].text for glyph in placements.glyph.tolist()]
    return zip(texts, placements.x.tolist(), placements.y.tolist(), strict=True)
