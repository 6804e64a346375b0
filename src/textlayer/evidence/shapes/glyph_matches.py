"""Matches each glyph of a page with its text, once for a document."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import filterfalse

from textlayer.evidence.characters import glyphs_at
from textlayer.evidence.printable import unprintable_alphabet
from textlayer.evidence.shapes.cluster_matching import cluster_script, match_clusters
from textlayer.evidence.shapes.matching import (
    SURE,
    UNDECIDED,
    VERIFIED,
    Comparison,
    Match,
    compare_with_all,
    examine,
)
from textlayer.model.bitmap import Bitmap
from textlayer.model.glyphs import Font, Glyph, Mask
from textlayer.model.page import Page, once_per_document, once_per_page

NO_INK = Match(SURE, " ")
RIGHTLY_BLANK = Match(0, " ")
BATCH = 1000  # glyphs at a time, each of which takes 5 kB while it is read
MOST_REMEMBERED = 30_000  # about 25 MB

# Documents share typefaces, so a text and picture that plainly agree are kept for the next.
_plain: set[tuple[str, Bitmap]] = set()


@once_per_document
def _known(mirrored: frozenset[Font]) -> dict[Glyph, Match]:
    return {}


@once_per_document
def _known_as(mirrored: frozenset[Font]) -> dict[tuple[Glyph, str], Match]:
    return {}


def matches_of(page: Page, glyphs: Iterable[Glyph]) -> Mapping[Glyph, Match]:
    """The matches of these glyphs, among others. One call for many glyphs is the quickest."""
    known = _known(page, mirrored_fonts(page))
    new = list(filterfalse(known.__contains__, glyphs))
    for start in range(0, len(new), BATCH):
        known.update(_match(page, new[start : start + BATCH]))
    return known


def showing_digits(page: Page, placements: Mask) -> Mask:
    """Those of some placements that are plainly digits, whatever they say."""
    glyphs = glyphs_at(page, placements)
    matches = matches_of(page, glyphs)
    digits = {g for g in glyphs if matches[g].clear and "0" <= matches[g].shape <= "9"}
    return placements & page.where(digits.__contains__)


def match_as(page: Page, glyph: Glyph, text: str) -> Match:
    """How the glyph would fare if it said `text`."""
    return matches_as(page, {glyph: text})[0]


def matches_as(page: Page, texts: Mapping[Glyph, str]) -> list[Match]:
    """The same for many glyphs at once."""
    known = _known_as(page, mirrored_fonts(page))
    inked = {}
    for glyph, bitmap in draw_each(page, [g for g in texts if (g, texts[g]) not in known]):
        if bitmap and bitmap.ink:
            inked[glyph] = (texts[glyph], bitmap)
        else:
            known[glyph, texts[glyph]] = NO_INK if bitmap else UNDECIDED
    for glyph, match in _compared(page, inked, compare_with_all).items():
        known[glyph, texts[glyph]] = match
    return [known[pair] for pair in texts.items()]


def _match(page: Page, glyphs: list[Glyph]) -> dict[Glyph, Match]:
    matches, inked, unprintable = {}, {}, unprintable_alphabet(page)
    for glyph, bitmap in draw_each(page, glyphs):
        # Glyph 0 is what a font draws for a character that it lacks.
        if bitmap is None or not glyph.text or (glyph.glyph_id == 0 and glyph.font.type != "Type3"):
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
    found = _compared(page, inked, examine)
    _plain.update([inked[glyph] for glyph, match in found.items() if match is VERIFIED])
    return matches | found


def _compared(
    page: Page, inked: dict[Glyph, tuple[str, Bitmap]], compare: Comparison
) -> dict[Glyph, Match]:
    """The cluster reader takes the glyphs of shaped scripts, and `compare` the rest."""
    by_script: defaultdict[str, list[Glyph]] = defaultdict(list, {"": []})
    for glyph, (text, _) in inked.items():
        by_script[cluster_script(text)].append(glyph)
    found, rest = {}, by_script.pop("")
    for script, own in by_script.items():
        texts, bitmaps = zip(*map(inked.__getitem__, own), strict=True)
        for glyph, match in zip(own, match_clusters(own, texts, bitmaps, script), strict=True):
            if match is None:
                rest.append(glyph)
            else:
                found[glyph] = match
    if rest:
        texts, bitmaps = zip(*map(inked.__getitem__, rest), strict=True)
        matches = compare(rest, texts, bitmaps, page.source.draw_reference)
        found.update(zip(rest, matches, strict=True))
    return found


@once_per_page
def mirrored_fonts(page: Page) -> frozenset[Font]:
    """Those that the page always turns over, most likely because they are stored upside down."""
    a, b, c, d = page.runs.matrix.T
    turned = a * d > b * c
    if not turned.any():
        return frozenset()
    always = set(page.runs.font[turned].tolist()) - set(page.runs.font[~turned].tolist())
    return frozenset(page.fonts[index] for index in always)


def draw_each(page: Page, glyphs: Iterable[Glyph]) -> Iterator[tuple[Glyph, Bitmap | None]]:
    """The glyphs of each font come together, in the order given."""
    by_font = defaultdict(list)
    for glyph in glyphs:
        by_font[glyph.font].append(glyph)
    for font, own in by_font.items():
        flipped = (font.em < 0) != (font in mirrored_fonts(page))
        if flipped or font.type == "Type3":  # a Type 3 font's glyphs come at any scale
            bitmaps = [font.source.draw_fitted(glyph.glyph_id, flipped) for glyph in own]
        else:
            bitmaps = font.source.draw([glyph.glyph_id for glyph in own])
        yield from zip(own, bitmaps, strict=True)
