"""What a page says and does not show: its OCR layer, and its hidden text."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from textlayer.evidence.hidden.confirm import confirmed, real_words
from textlayer.evidence.hidden.plates import PICTURE, plates, stack
from textlayer.evidence.hidden.suspects import Way, suspects
from textlayer.evidence.hidden.twins import twins
from textlayer.evidence.text import glyph_count, words
from textlayer.model.glyphs import Ints, Mask
from textlayer.model.page import Page, once_per_page

if TYPE_CHECKING:
    from textlayer.evidence.ocr.layer import Layer

# Invisible text that repeats this many visible glyphs is OCR that was run on live text.
MIN_ECHO_GLYPHS = 60


@dataclass(frozen=True)
class Unseen:
    ways: Ints
    """For each placement, how it is hidden. An OCR layer is not hidden."""
    layer: "Layer | None"
    echo: Mask
    """An invisible copy of text that the page shows and says already."""


def hidden_placements(page: Page) -> Mask:
    """The placements that nobody sees, other than an OCR layer and white space.

    Those that are clipped or off the page are among them, although MuPDF does not say them.
    """
    unseen = unseen_text(page)
    return unseen.ways > 0 if unseen else np.zeros(len(page.placements), np.bool_)


@once_per_page
def covered_placements(page: Page) -> Mask | None:
    """Words that somebody may have meant to remove. A report must not quote them unasked."""
    unseen = unseen_text(page)
    if unseen is None:
        return None
    covered = (unseen.ways == Way.COVERED) | (unseen.ways == Way.REDACTED)
    return covered if real_words(page, covered) else None


@once_per_page
def unseen_text(page: Page) -> Unseen | None:
    suspected = suspects(page)
    if suspected is None:
        return None
    ways = confirmed(page, suspected)
    layer = _ocr_layer(page, suspected, ways)
    shown = words(page).inked & (ways == Way.SHOWN)
    if layer:
        ways[layer.placements] = Way.SHOWN
        if real_words(page, layer.blacked_out):
            ways[layer.blacked_out] = Way.REDACTED
    unpainted = (ways == Way.INVISIBLE) | (ways == Way.TRANSPARENT)
    twinned = twins(page, (ways > 0) & ~page.placements.clipped, shown)
    # A second reading differs here and there, so half of it is enough to know the whole by.
    repeated = np.count_nonzero(twinned & unpainted)
    echo = unpainted & (repeated >= max(MIN_ECHO_GLYPHS, np.count_nonzero(unpainted) / 2))
    ways[twinned | echo] = Way.SHOWN
    if unpainted.any():
        cover = stack(page).cover
        ways[unpainted & (ways > 0) & (cover > 0) & plates(page).solid[cover]] = Way.COVERED
    return Unseen(ways, layer if layer and layer.placements.any() else None, echo)


def _ocr_layer(page: Page, suspected: Ints, ways: Ints) -> "Layer | None":
    if not (len(page.images) or len(page.drawings)):
        return None
    color, layers = plates(page).color, stack(page)
    unseen = (ways == Way.INVISIBLE) | (ways == Way.TRANSPARENT)
    unseen |= (ways == Way.COVERED) & layers.under_picture
    unseen |= (ways == Way.BACKGROUND) & (color[layers.ground] == PICTURE)
    # White letters on a scan nick its ink, so pixels alone would call them visible.
    faint = (suspected == Way.BACKGROUND) & (color[layers.ground] == PICTURE)
    if 2 * np.count_nonzero(faint) >= glyph_count(page):
        run = page.placements.run
        same_color = np.isin(page.runs.color[run], page.runs.color[run[faint]])
        unseen |= same_color & words(page).inked & (ways != Way.REDACTED)
    if not unseen.any():
        return None
    from textlayer.evidence.ocr.layer import find_layer

    return find_layer(page, unseen, ways)
