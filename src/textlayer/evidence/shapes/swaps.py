"""Finds letters that have traded places, where each one's shape alone proves nothing."""

from collections.abc import Mapping
from unicodedata import category

from textlayer.evidence.shapes.alphabet import shape_of
from textlayer.evidence.shapes.glyph_matches import draw_each
from textlayer.evidence.shapes.matching import AGREES, LEANS, SAME_CHARACTER, Match, likenesses
from textlayer.model.glyphs import Glyph
from textlayer.model.page import Page

FEWEST_SWAPPED = 2
MOST_COMPARED = 60  # the commonest doubted letters, which hold nearly all of the text
PLAINLY_SAME = 0.7  # the matcher's cosine; a chance match among so many stays under it
SHUFFLED_SHARE, FEWEST_SHUFFLED = 0.3, 6  # of the doubted letters; the rest are then wrong too


def swapped_letters(
    page: Page, matches: Mapping[Glyph, Match], counts: Mapping[Glyph, int]
) -> dict[Glyph, Match]:
    """Doubted letters of one font that plainly are what another doubted letter says."""
    doubted = [
        glyph
        for glyph, match in matches.items()
        if match.doubt > AGREES and len(glyph.text) == 1 and glyph.text.isalpha()
    ]
    if len(doubted) < FEWEST_SWAPPED:
        return {}
    compared = sorted(doubted, key=counts.__getitem__, reverse=True)[:MOST_COMPARED]
    claims = [shape_of(glyph.text) for glyph in compared]
    bitmaps = [bitmap for _, bitmap in draw_each(page, compared)]
    cosines = likenesses(bitmaps, claims, page.source.draw_reference)
    likely, swapped = {}, {}
    for glyph, row in zip(compared, cosines, strict=True):
        match = matches[glyph]
        if row.max() > SAME_CHARACTER:
            likely[glyph] = match._replace(shape=claims[row.argmax()], clear=True)
            if row.max() >= PLAINLY_SAME and match.doubt >= LEANS:
                swapped[glyph] = likely[glyph]
        elif match.clear and match.shape in claims and match.doubt >= LEANS:
            likely[glyph] = match
            if category(glyph.text) == "Lo":  # cased letters have too many ornate faces
                swapped[glyph] = match
    swapped |= _in_rings(likely)
    if len(swapped) >= max(FEWEST_SHUFFLED, SHUFFLED_SHARE * len(compared)):
        return {
            glyph: matches[glyph] for glyph in doubted if matches[glyph].doubt >= LEANS
        } | swapped
    return swapped if len(swapped) >= FEWEST_SWAPPED else {}


def _in_rings(likely: dict[Glyph, Match]) -> dict[Glyph, Match]:
    """Those that pass their texts round among themselves, which chance matches seldom do."""
    while True:
        said = {shape_of(glyph.text) for glyph in likely}
        shown = {match.shape for match in likely.values()}
        kept = {g: x for g, x in likely.items() if x.shape in said and shape_of(g.text) in shown}
        if len(kept) == len(likely):
            return kept
        likely = kept
