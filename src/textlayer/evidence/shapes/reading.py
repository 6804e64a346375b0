"""Reads a stretch of a page from its shapes, for the "shows" half of the evidence."""

from collections import Counter
from functools import lru_cache
from itertools import filterfalse, repeat

import numpy as np

from textlayer.evidence.encoding.clusters import has_clusters, in_spoken_order
from textlayer.evidence.encoding.right_to_left import in_reading_order
from textlayer.evidence.shapes.alphabet import is_group, script_of_shape, spelled_in
from textlayer.evidence.shapes.glyph_matches import matches_as, matches_of, mirrored_fonts
from textlayer.evidence.shapes.matching import AGREES, Match
from textlayer.evidence.shapes.other_evidence import own_text
from textlayer.evidence.shapes.page_shapes import page_shapes
from textlayer.model.bitmap import PIXELS_PER_EM
from textlayer.model.findings import WrongGlyph
from textlayer.model.glyphs import Break, Font, Glyph, Mask, is_printable
from textlayer.model.page import Page, once_per_document
from textlayer.model.scripts import script_of

UNREAD = "□"
SHORTEST_CAPITAL = 0.6  # ems
MOST_LISTED = 100  # a whole alphabet, but not a page of Chinese
MOST_UNREAD = 0.25  # a reading with more gaps than this would mislead more than it helps
MOST_USES = 6  # of a glyph, whose neighbours are asked which of two look-alikes it is
NARROWEST_SPACE = 0.18  # ems
_CASE_BY_SIZE = frozenset("CSVWXZ")  # and a Type 3 glyph has no known size
# Shapes that could be a letter or a digit, as they read among lower case and among digits.
_BY_NEIGHBOURS = dict.fromkeys("lI1|", ("l", "1")) | dict.fromkeys("oO0", ("o", "0"))


def shown_text(page: Page, rows: slice) -> str | None:
    """What some placements show, or None if their shapes cannot be read."""
    glyphs = [page.glyphs[index] for index in page.placements.glyph[rows].tolist()]
    read = _read(page, glyphs)
    by_shape = [read[glyph] for glyph in glyphs if read.get(glyph, " ") != " "]
    if not read or by_shape.count(UNREAD) > MOST_UNREAD * len(by_shape):
        return None
    read = {glyph: _by_neighbours(page, glyph, text) for glyph, text in read.items()}
    script = _script([read.get(glyph, glyph.text) for glyph in glyphs])
    read = {glyph: _spelled(script, glyph, text) for glyph, text in read.items()}
    pieces = []
    for row, glyph in enumerate(glyphs, rows.start):
        text = read.get(glyph, glyph.text) if page.placements.said[row] else ""
        if text == " " and not has_clusters(page) and _only_moves_the_pen(page, row):
            text = ""
        pieces += [text] if page.placements.breaks[row] == Break.NONE else [" ", text]
    return in_reading_order(page, rows, " ".join(in_spoken_order(pieces).split()))


def _read(page: Page, glyphs: list[Glyph]) -> dict[Glyph, str]:
    """The shapes of those glyphs whose text cannot be trusted."""
    wrong = page_shapes(page).wrong
    odd = [g for g in dict.fromkeys(glyphs) if g in wrong or not all(map(is_printable, g.text))]
    return dict(zip(odd, _shown_characters(page, odd), strict=True))


def _only_moves_the_pen(page: Page, row: int) -> bool:
    """Old bitmap fonts give their letters no width, and follow each with a blank that has it."""
    glyph, advance = page.placements.glyph, page.placements.advance
    if not row or advance[row - 1] > 0:
        return False
    widths = advance[1:][glyph[:-1] == glyph[row - 1]]
    return bool(advance[row] < widths[widths > 0].min(initial=np.inf) + NARROWEST_SPACE)


def _by_neighbours(page: Page, glyph: Glyph, text: str) -> str:
    """A glyph is one character throughout, so its neighbours anywhere on the page can tell."""
    if text not in _BY_NEIGHBOURS and text not in _CASE_BY_SIZE:
        return text
    placements = page.placements
    votes: Counter[str] = Counter()
    for row in np.flatnonzero(placements.glyph == page.glyphs.index(glyph))[:MOST_USES].tolist():
        before, after = (_neighbour(page, row, step) for step in (-1, 1))
        votes[_in_context(text, before, after)] += 1
    del votes[""]
    return max(votes, key=votes.__getitem__, default=text)


def _neighbour(page: Page, row: int, step: int) -> str:
    """What the next glyph of the word shows, in either direction. Empty at the word's end."""
    placements = page.placements
    for other in (row + step, row + 2 * step):
        if not 0 <= other < len(placements) or placements.breaks[max(other, other - step)]:
            break
        glyph = page.glyphs[placements.glyph[other]]
        text = _read(page, [glyph]).get(glyph, glyph.text)
        if text != " " or not _only_moves_the_pen(page, other):
            return text.strip()
    return ""


def wrong_glyphs(page: Page, placements: Mask) -> tuple[WrongGlyph, ...]:
    counts = Counter(page.placements.glyph[placements].tolist()).most_common(MOST_LISTED)
    glyphs = [page.glyphs[index] for index, _ in counts]
    shown = _shown_characters(page, glyphs)
    script = _script(shown)
    return tuple(
        WrongGlyph(
            glyph.code,
            glyph.copied,
            None if text == UNREAD else _spelled(script, glyph, text),
            count,
        )
        for glyph, text, (_, count) in zip(glyphs, shown, counts, strict=True)
    )


def _script(texts: list[str]) -> str:
    """Latin, Cyrillic and Greek share many shapes. The script that can spell the most is it."""
    letters = [text for text in texts if len(text) == 1 and text.isalpha()]
    return max(
        ("LATIN", "CYRILLIC", "GREEK"),
        key=lambda script: sum(map(_can_spell, repeat(script), letters)),
    )


@lru_cache(maxsize=1 << 12)
def _can_spell(script: str, shape: str) -> bool:
    return script_of(spelled_in(script, shape)) == script


def _spelled(script: str, glyph: Glyph, shape: str) -> str:
    text = spelled_in(script, shape)
    if script == "CYRILLIC" and text.isupper():  # most of its lower case are small capitals
        (bitmap,) = glyph.font.source.draw([glyph.glyph_id])
        if bitmap and bitmap.to_scale and 0 < bitmap.top < SHORTEST_CAPITAL * PIXELS_PER_EM:
            return text.lower()
    return text


@once_per_document
def _known(mirrored: frozenset[Font]) -> dict[tuple[Glyph, Match], str]:
    return {}


def _shown_characters(page: Page, glyphs: list[Glyph]) -> list[str]:
    """What the font program calls each glyph if its shape agrees, or else what the shape is."""
    matches, wrong = matches_of(page, glyphs), page_shapes(page).wrong
    keys = [(glyph, wrong.get(glyph) or matches[glyph]) for glyph in glyphs]
    known = _known(page, mirrored_fonts(page))
    if new := dict(filterfalse(known.__contains__, keys)):
        names = {g: own for g, match in new.items() if (own := _other_name(g, match))}
        tried = zip(names.items(), matches_as(page, names), strict=True)
        agreeing = {glyph: own for (glyph, own), match in tried if match.doubt < AGREES}
        known.update({(g, m): agreeing.get(g) or _shape_text(m) for g, m in new.items()})
    return [known[key] for key in keys]


def _other_name(glyph: Glyph, match: Match) -> str:
    """What the program calls an unclear glyph, unless that is the text which it has failed."""
    if not match.shape.strip() or (match.clear and not is_group(match.shape)):
        return ""
    own = own_text(glyph)
    return "" if own == glyph.text and match.doubt >= AGREES else own


def _shape_text(match: Match) -> str:
    legible = match.clear or match.shape == " " or script_of_shape(match.shape) == "LATIN"
    return match.shape if legible and match.shape and not is_group(match.shape) else UNREAD


def _in_context(text: str, before: str, after: str) -> str:
    """Empty where the neighbours tell nothing."""
    if text in _CASE_BY_SIZE and before.islower():
        return text.lower()
    if text not in _BY_NEIGHBOURS:
        return ""
    lower, digit = _BY_NEIGHBOURS[text]
    plain = "".join(other for other in before + after if other not in _BY_NEIGHBOURS)
    if any(map(str.isdecimal, plain)) and not any(map(str.isalpha, plain)):
        return digit
    if plain.isupper() and not (before.isupper() and not after):
        return "O" if lower == "o" else "I" if text == "|" else text
    return lower if before.islower() else ""
