"""What a page says and does not show: its OCR layer, and its hidden text."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from textlayer.evidence.hidden.areas import PICTURE, painted_areas
from textlayer.evidence.hidden.confirm import confirmed
from textlayer.evidence.hidden.duplicates import shown_on_the_spot
from textlayer.evidence.hidden.harmless import SPECK_SIZE, scraps
from textlayer.evidence.hidden.layers import switched_off
from textlayer.evidence.hidden.overlaps import stack
from textlayer.evidence.hidden.redactions import Boxed, find_boxed
from textlayer.evidence.hidden.suspects import Hiding, suspects
from textlayer.evidence.hidden.wording import real_words
from textlayer.evidence.text import glyph_count, words
from textlayer.model.glyphs import Ints, Mask
from textlayer.model.page import Page, once_per_page

if TYPE_CHECKING:
    from textlayer.evidence.ocr.layer import Layer

# Invisible text that repeats this many visible glyphs is OCR that was run on live text.
MIN_ECHO_GLYPHS = 60
SCAN_BORDER = 0.04  # of the page: a scanner leaves it black, and OCR makes words of its dirt
MOSTLY_SPECKS = 0.9


@dataclass(frozen=True)
class Unseen:
    page: Page
    """The page whose placements these are."""
    hiding: Ints
    """For each placement, how it is hidden. An OCR layer is not hidden."""
    boxed: Boxed
    echo: Mask
    """An invisible copy of text that the page shows and says already."""
    layer: "Layer | None" = None


def hidden_placements(page: Page) -> Mask:
    """The placements that nobody sees, other than an OCR layer and white space.

    Those that are clipped or off the page are among them, although MuPDF does not say them.
    """
    unseen = unseen_text(page)
    return unseen.hiding > 0 if unseen else np.zeros(len(page.placements), np.bool_)


def all_unseen(page: Page) -> list[Unseen]:
    """That of the page as it is viewed, and that of its layers that are off."""
    return [found for found in (unseen_text(page), _in_layers(page)) if found]


@once_per_page
def unseen_text(page: Page) -> Unseen | None:
    suspected = suspects(page)
    if suspected is None:
        return None
    hiding = confirmed(page, suspected)
    shown = words(page).inked & (hiding == Hiding.SHOWN)
    copies = shown_on_the_spot(page, hiding > 0, shown)
    boxed = find_boxed(page, hiding * ~copies)
    hiding[boxed.redacted] = Hiding.REDACTED
    cover = stack(page).cover
    under_box = (cover > 0) & painted_areas(page).solid[cover]
    if layer := _ocr_layer(page, suspected, hiding, boxed.fitted & under_box):
        hiding[layer.placements | layer.blacked_out] = Hiding.SHOWN
        if real_words(page, blacked_out := layer.blacked_out & ~_specks(page)):
            hiding[blacked_out] = Hiding.REDACTED
    unpainted = (hiding == Hiding.INVISIBLE) | (hiding == Hiding.TRANSPARENT)
    # A second reading differs here and there, so half of it is enough to know the whole by.
    repeated = np.count_nonzero(copies & unpainted)
    echo = unpainted & (repeated >= max(MIN_ECHO_GLYPHS, np.count_nonzero(unpainted) / 2))
    hiding[(copies & ~page.placements.clipped) | echo] = Hiding.SHOWN
    hiding[unpainted & (hiding > 0) & under_box] = Hiding.COVERED
    redacted = hiding == Hiding.REDACTED
    boxed = replace(boxed, redacted=redacted, private=boxed.private & (hiding > 0) | redacted)
    return Unseen(page, hiding, boxed, echo, layer if layer and layer.placements.any() else None)


@once_per_page
def _in_layers(page: Page) -> Unseen | None:
    if not (found := switched_off(page)):
        return None
    whole, off = found
    hiding = off * Hiding.LAYER_OFF
    boxed = find_boxed(whole, hiding * ~shown_on_the_spot(whole, off, words(whole).inked & ~off))
    hiding[boxed.redacted] = Hiding.REDACTED
    return Unseen(whole, hiding, boxed, np.zeros_like(off))


def _specks(page: Page) -> Mask:
    placements = page.placements
    across, down = abs(placements.x / page.width - 0.5), abs(placements.y / page.height - 0.5)
    in_border = np.maximum(across, down) > 0.5 - SCAN_BORDER
    specks: Mask = in_border | (page.sizes < SPECK_SIZE)
    return specks


def _is_dirt(page: Page, unseen: Mask) -> bool:
    """Whether OCR read nothing but specks, as on a blank sheet. Fine print has words."""
    return bool(_specks(page)[unseen].mean() >= MOSTLY_SPECKS and scraps(page)[unseen].mean() > 0.5)


def _ocr_layer(page: Page, suspected: Ints, hiding: Ints, in_box: Mask) -> "Layer | None":
    """Words that are `in_box` on a scan were painted out, and are no part of its layer."""
    if not (page.images or page.fills):
        return None
    areas, layers = painted_areas(page), stack(page)
    on_picture, covered = areas.color[layers.ground] == PICTURE, hiding == Hiding.COVERED
    unseen = (hiding == Hiding.INVISIBLE) | (hiding == Hiding.TRANSPARENT)
    unseen |= covered & layers.under_picture
    unseen |= (hiding == Hiding.BACKGROUND) & on_picture
    # White letters on a scan nick its ink, so pixels alone would call them visible.
    faint = (suspected == Hiding.BACKGROUND) & on_picture
    if 2 * np.count_nonzero(faint) >= glyph_count(page):
        run = page.placements.run
        same_color = np.isin(page.runs.color[run], page.runs.color[run[faint]])
        unseen |= same_color & words(page).inked & (hiding != Hiding.REDACTED)
    unseen &= words(page).inked & ~(in_box & (on_picture | layers.under_picture))
    if not unseen.any() or _is_dirt(page, unseen):
        return None
    from textlayer.evidence.ocr.layer import find_layer

    on_artwork = unseen & ~(areas.solid[layers.ground] & areas.solid[layers.cover])
    return find_layer(page, unseen, on_artwork, covered)
