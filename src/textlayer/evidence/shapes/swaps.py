"""Finds letters that have traded places, where each one's shape alone proves nothing."""

from collections.abc import Mapping
from unicodedata import category

from textlayer.evidence.shapes.alphabet import shape_of
from textlayer.evidence.shapes.glyph_looks import draw
from textlayer.evidence.shapes.looks import AGREES, LEANS, SAME_CHARACTER, Look, likenesses
from textlayer.model.glyphs import Glyph
from textlayer.model.page import Page

FEWEST_SWAPPED = 2
MOST_COMPARED = 60  # the commonest doubted letters, which hold nearly all of the text
PLAINLY_SAME = 0.7  # the matcher's cosine; a chance match among so many stays under it
SHUFFLED_SHARE, FEWEST_SHUFFLED = 0.3, 6  # of the doubted letters; the rest are then wrong too


def swapped_letters(
    page: Page, looks: Mapping[Glyph, Look], counts: Mapping[Glyph, int]
) -> dict[Glyph, Look]:
    """Doubted letters of one font that plainly are what another doubted letter says."""
    doubted = [
        glyph
        for glyph, look in looks.items()
        if look.doubt > AGREES and len(glyph.text) == 1 and glyph.text.isalpha()
    ]
    if len(doubted) < FEWEST_SWAPPED:
        return {}
    compared = sorted(doubted, key=counts.__getitem__, reverse=True)[:MOST_COMPARED]
    claims = [shape_of(glyph.text) for glyph in compared]
    bitmaps = draw(page, compared[0].font, compared)
    cosines = likenesses(bitmaps, claims, page.source.draw_reference)
    likely, swapped = {}, {}
    for glyph, row in zip(compared, cosines, strict=True):
        look = looks[glyph]
        if row.max() > SAME_CHARACTER:
            likely[glyph] = look._replace(shape=claims[row.argmax()], clear=True)
            if row.max() >= PLAINLY_SAME and look.doubt >= LEANS:
                swapped[glyph] = likely[glyph]
        elif look.clear and look.shape in claims and look.doubt >= LEANS:
            likely[glyph] = look
            if category(glyph.text) == "Lo":  # cased letters have too many ornate faces
                swapped[glyph] = look
    swapped |= _in_rings(likely)
    if len(swapped) >= max(FEWEST_SHUFFLED, SHUFFLED_SHARE * len(compared)):
        return {glyph: looks[glyph] for glyph in doubted if looks[glyph].doubt >= LEANS} | swapped
    return swapped if len(swapped) >= FEWEST_SWAPPED else {}


def _in_rings(likely: dict[Glyph, Look]) -> dict[Glyph, Look]:
    """Those that pass their texts round among themselves, which chance matches seldom do."""
    while True:
        said = {shape_of(glyph.text) for glyph in likely}
        shown = {look.shape for look in likely.values()}
        kept = {g: x for g, x in likely.items() if x.shape in said and shape_of(g.text) in shown}
        if len(kept) == len(likely):
            return kept
        likely = kept
