"""Holds a glyph of a shaped script against its text, by its shape and by its font's own tables."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from textlayer.evidence.shapes.cluster_parts import optional_parts, parts_of, spelled
from textlayer.evidence.shapes.matching import AGREES, LEANS, SURE, VERIFIED, Match
from textlayer.evidence.shapes.networks import cluster_reader
from textlayer.model.bitmap import Bitmap
from textlayer.model.glyphs import Floats, Glyph

# The network is surer of itself than it should be in faces that it has not met.
DOUBT_PER_SCORE = 0.75
CLEAR = 0.5  # the probability from which a glyph shows just the parts that were read
BETTER_FIT = 1.5  # of the tables' text; one glyph may rightly serve two characters
_FIRST, _LAST = "\u0600", "\u17ff"
_ARABIC_FORMS = ("\ufb50", "\ufefc")


@lru_cache(maxsize=1 << 14)
def cluster_script(text: str) -> str:
    """The script in which the cluster reader knows every part of a text. Else empty."""
    if not any(_FIRST <= c <= _LAST or _ARABIC_FORMS[0] <= c <= _ARABIC_FORMS[1] for c in text):
        return ""
    scripts = {cluster_reader().script_of.get(part, "") for part in parts_of(text)}
    return scripts.pop() if len(scripts) == 1 else ""


def doubts(scores: Floats, claimed: Floats) -> Floats:
    """For each row, the weight of the parts shown but not said, and of those said but not shown."""
    # Whole numbers sum exactly, so a row's result does not depend on the order of summing.
    against: Floats = np.rint(np.maximum(scores * claimed, 0) * 100).sum(axis=-1)
    return against * np.float32(DOUBT_PER_SCORE / 100)


@lru_cache(maxsize=1 << 12)
def claims(text: str, script: str) -> Floats:
    """-1 for each part that the text has, 1 for each that it lacks, and 0 where either will do."""
    parts, known = parts_of(text), cluster_reader().parts[script]
    signs = np.ones(len(known), np.float32)
    signs[[known.index(part) for part in parts]] = -1
    signs[[known.index(part) for part in optional_parts(parts)]] = 0
    return signs


def match_clusters(
    glyphs: Sequence[Glyph], texts: Sequence[str], bitmaps: Sequence[Bitmap], script: str
) -> list[Match | None]:
    """None for a glyph that looks like some other script, which the general reader must name."""
    scores = cluster_reader().part_scores(bitmaps, script)
    found = doubts(scores, np.array([claims(text, script) for text in texts])).tolist()
    return [
        VERIFIED if doubt <= BETTER_FIT else _doubted(glyph, text, row, doubt, script)
        for glyph, text, row, doubt in zip(glyphs, texts, scores, found, strict=True)
    ]


def refuted(doubt: float, own: str, own_doubt: float) -> Match | None:
    """A sure fault, if the shape bears out what the font's own tables call the glyph."""
    fits = own_doubt < min(SURE, doubt - BETTER_FIT)
    return Match(max(doubt, SURE), own, clear=True, sure=True) if fits else None


def _doubted(glyph: Glyph, text: str, scores: Floats, doubt: float, script: str) -> Match | None:
    own = glyph.font.source.own_cmap().get(glyph.glyph_id, "")
    is_named = cluster_script(own) == script
    if is_named and (proof := refuted(doubt, own, float(doubts(scores, claims(own, script))))):
        return proof
    if doubt < AGREES:
        return Match(doubt, text)
    if scores[0] > 0:
        return None
    known = cluster_reader().parts[script]
    shown = frozenset(known[index] for index in np.flatnonzero(scores > 0).tolist())
    certainty = round(1 / float(np.prod(1 + np.exp(-np.abs(scores), dtype=np.float64))), 3)
    shape = spelled(shown) or script
    if parts_of(own) == parts_of(text):
        return Match(doubt - LEANS, shape)
    return Match(doubt, shape, bool(shown) and certainty >= CLEAR)
