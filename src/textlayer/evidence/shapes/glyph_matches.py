"""Matches each glyph of a page with its text, once for a document."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import compress, filterfalse

from textlayer.evidence.characters import glyphs_at
from textlayer.evidence.printable import unprintable_alphabet
from textlayer.evidence.shapes.matching import (
    SURE,
    UNDECIDED,
    VERIFIED,
    Match,
    compare_with_all,
    examine,
)
from textlayer.model.bitmap import Bitmap
from textlayer.model.glyphs import Font, Glyph, Mask
from textlayer.model.page import Page, once_per_page

NO_INK = Match(SURE, " ")
RIGHTLY_BLANK = Match(0, " ")
MOST_REMEMBERED = 30_000  # about 25 MB

# Documents share typefaces, so a text and picture that plainly agree are kept for the next.
_plain: set[tuple[str, Bitmap]] = set()


def matches_of(page: Page, glyphs: Iterable[Glyph]) -> Mapping[Glyph, Match]:
    """The matches of these glyphs, among others. One call for many glyphs is the quickest."""
    key = (matches_of, _mirrored_fonts(page))
    known: dict[Glyph, Match] = page.source.document_memo.setdefault(key, {})
    if new := list(filterfalse(known.__contains__, glyphs)):
        known.update(_match(page, new))
    return known


def showing_digits(page: Page, placements: Mask) -> Mask:
    """Those of some placements that are plainly digits, whatever they say."""
    glyphs = glyphs_at(page, placements)
    matches = matches_of(page, glyphs)
    digits = {g for g in glyphs if matches[g].clear and "0" <= matches[g].shape <= "9"}
    return placements & page.where(digits.__contains__)


def match_as(page: Page, glyph: Glyph, text: str) -> Match:
    """How the glyph would fare if it said `text`."""
    (bitmap,) = draw(page, glyph.font, [glyph])
    if not (bitmap and bitmap.ink):
        return NO_INK if bitmap else UNDECIDED
    return compare_with_all([glyph], [text], [bitmap], page.source.draw_reference)[0]


def _match(page: Page, glyphs: list[Glyph]) -> dict[Glyph, Match]:
    by_font = defaultdict(list)
    for glyph in glyphs:
        by_font[glyph.font].append(glyph)
    matches, inked, unprintable = {}, {}, unprintable_alphabet(page)
    for font, own in by_font.items():
        for glyph, bitmap in zip(own, draw(page, font, own), strict=True):
            # Glyph 0 is what a font draws for a character that it lacks.
            if bitmap is None or not glyph.text or (glyph.glyph_id == 0 and font.type != "Type3"):
                matches[glyph] = UNDECIDED
            elif bitmap.ink:
                # A glyph with no real character is only read, as if it said nothing.
                pair = (glyph.text if unprintable.isdisjoint(glyph.text) else " ", bitmap)
                if pair in _plain:
                    matches[glyph] = VERIFIED
                else:
                    inked[glyph] = pair
            else:
                needs_ink = glyph.text.isprintable() and not glyph.text.isspace()
                matches[glyph] = NO_INK if needs_ink else RIGHTLY_BLANK

    if len(_plain) > MOST_REMEMBERED:
        _plain.clear()
    if inked:
        texts, bitmaps = zip(*inked.values(), strict=True)
        found = examine(list(inked), texts, bitmaps, page.source.draw_reference)
        matches.update(zip(inked, found, strict=True))
        _plain.update(compress(inked.values(), [match is VERIFIED for match in found]))
    return matches


@once_per_page
def _mirrored_fonts(page: Page) -> frozenset[Font]:
    """Those that the page always turns over, most likely because they are stored upside down."""
    a, b, c, d = page.runs.matrix.T
    turned = a * d > b * c
    if not turned.any():
        return frozenset()
    always = set(page.runs.font[turned].tolist()) - set(page.runs.font[~turned].tolist())
    return frozenset(page.fonts[index] for index in always)


def draw(page: Page, font: Font, glyphs: list[Glyph]) -> list[Bitmap | None]:
    flipped = (font.em < 0) != (font in _mirrored_fonts(page))
    if flipped or font.type == "Type3":  # a Type 3 font's glyphs come at any scale
        return [font.source.draw_fitted(glyph.glyph_id, flipped) for glyph in glyphs]
    return font.source.draw([glyph.glyph_id for glyph in glyphs])
