"""Verifies neighbouring glyphs together, where each does not say just what it shows."""

from collections import Counter, defaultdict
from collections.abc import Collection

import numpy as np

from textlayer.evidence.characters import glyphs_at
from textlayer.evidence.shapes.cluster_matching import claims, cluster_script, doubts
from textlayer.evidence.shapes.cluster_parts import parts_of
from textlayer.evidence.shapes.glyph_matches import draw_each, matches_of, mirrored_fonts
from textlayer.evidence.shapes.matching import AGREES, LEANS
from textlayer.evidence.shapes.networks import cluster_reader
from textlayer.model.glyphs import Floats, Font, Glyph, Mask
from textlayer.model.page import Page, once_per_document

# A left vowel or a reph is drawn up to three glyphs from where it is said.
_WINDOWS = [range(start, start + size) for size in (2, 3, 4) for start in range(1 - size, 1)]
LONGEST_SPAN = 12  # glyphs; in more than a word, most parts are found somewhere
AGREES_TOGETHER = LEANS  # each glyph adds a little doubt, so a group is allowed more than one is
_ABSENT = -10.0  # the score of every part in a glyph without ink
# Where a font's odd glyphs are right in this share of their places, its maker meant them so.
MOSTLY_TRADED = 0.85
OFTEN_TRADED = 0.3  # the same, where the font does give one glyph several texts


def compare_spans(page: Page) -> tuple[Mask, Mask]:
    """The placements whose ActualText says just what they show between them, and the others."""
    by_script = defaultdict(list)
    for span in page.actual_texts:
        if 0 < span.stop - span.start <= LONGEST_SPAN and (script := cluster_script(span.text)):
            by_script[script].append(span)
    verified, differing = np.zeros((2, len(page.placements)), bool)
    for script, spans in by_script.items():
        lengths = np.array([span.stop - span.start for span in spans])
        rows = np.array([row for span in spans for row in range(span.start, span.stop)])
        distinct, index = np.unique(page.placements.glyph[rows], return_inverse=True)
        scores = _part_scores(page, [page.glyphs[each] for each in distinct.tolist()], script)
        shown = np.maximum.reduceat(scores[index], np.cumsum(lengths) - lengths)
        said = np.array([claims(span.text, script) for span in spans])
        verified[rows] = (doubts(shown, said) < AGREES_TOGETHER).repeat(lengths)
        differing[rows] = ~verified[rows]
    return verified, differing


def drawn_in_parts(page: Page) -> Mask:
    """The placements that differ from their text, beside a glyph that an ActualText blanks.

    A maker may give a cluster's text to one of its glyphs, and blank its dots or its vowel sign.
    """
    blanked = np.zeros(len(page.placements), bool)
    for span in page.actual_texts:
        blanked[span.start : span.stop] = not span.text
    beside: Mask = (np.roll(blanked, 1) | np.roll(blanked, -1)) & page.placements.said
    glyphs = [glyph for glyph in glyphs_at(page, beside) if cluster_script(glyph.text)]
    matches = matches_of(page, glyphs)
    return beside & page.where({g for g in glyphs if matches[g].doubt >= AGREES}.__contains__)


def traded_texts(page: Page, wrong: Collection[Glyph], checked: Mask) -> Mask:
    """The placements of a font's wrong glyphs that, with their neighbours, say what they show.

    Some makers hand a cluster's characters to its glyphs in turn, and give a glyph a new code for
    each text that it gets. Every glyph may then be wrong and every word right.
    """
    scripts = Counter(filter(None, (cluster_script(glyph.text) for glyph in wrong)))
    script, font = max(sorted(scripts), key=scripts.__getitem__), next(iter(wrong)).font
    placed = checked & page.where(lambda g: g in wrong and _may_trade(g, script))
    own = [index for index, glyph in enumerate(page.glyphs) if glyph.font is font]
    glyphs = [page.glyphs[index] for index in own]
    shows = np.full((len(page.glyphs), len(cluster_reader().parts[script])), _ABSENT, np.float32)
    says = np.ones_like(shows)
    shows[own] = _part_scores(page, glyphs, script)
    says[own] = [claims(g.text if cluster_script(g.text) == script else "", script) for g in glyphs]
    rows, traded = np.flatnonzero(placed), np.zeros(len(placed), bool)
    # The neighbours must explain most of the doubt, or a slight fault would always be excused.
    limit = np.minimum(doubts(shows, says) / 2, AGREES_TOGETHER)[page.placements.glyph[rows]]
    for window in _WINDOWS:
        near = page.placements.glyph.take(np.add.outer(window, rows), mode="clip")
        traded[rows] |= doubts(shows[near].max(axis=0), says[near].min(axis=0)) < limit
    recoded = len({(g.glyph_id, g.text) for g in glyphs}) > len({g.glyph_id for g in glyphs})
    enough = (OFTEN_TRADED if recoded else MOSTLY_TRADED) * len(rows)
    return placed if np.count_nonzero(traded) >= enough else traded


def _may_trade(glyph: Glyph, script: str) -> bool:
    """Arabic is drawn in order, so two of its letters that trade texts misspell their word."""
    if script == "ARABIC" and len(parts_of(glyph.text)) == 1 and glyph.text.isalpha():
        return False
    return cluster_script(glyph.text) == script


@once_per_document
def _known_scores(mirrored: frozenset[Font], script: str) -> dict[Glyph, Floats]:
    return {}


def _part_scores(page: Page, glyphs: list[Glyph], script: str) -> Floats:
    known = _known_scores(page, mirrored_fonts(page), script)
    if new := [glyph for glyph in glyphs if glyph not in known]:
        nothing = np.full(len(cluster_reader().parts[script]), _ABSENT, np.float32)
        known.update(dict.fromkeys(new, nothing))
        if inked := {g: bitmap for g, bitmap in draw_each(page, new) if bitmap and bitmap.ink}:
            scores = cluster_reader().part_scores(list(inked.values()), script)
            known.update(zip(inked, scores, strict=True))
    return np.array([known[glyph] for glyph in glyphs])
