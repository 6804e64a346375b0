"""Decides which of a font's letters, signs and conjuncts in a shaped script are wrong."""

from collections.abc import Mapping
from unicodedata import combining

from textlayer.evidence.shapes.cluster_matching import cluster_script, refuted
from textlayer.evidence.shapes.cluster_parts import parts_of
from textlayer.evidence.shapes.glyph_matches import NO_INK, matches_as
from textlayer.evidence.shapes.matching import AGREES, LEANS, SURE, Match
from textlayer.model.glyphs import Glyph
from textlayer.model.page import Page

# The reader errs on a sound font's rare conjuncts, and hardly ever on the letters that fill it.
# So shapes alone convict a font only through this share of its text, and this many uses.
FAULTY_SHARE, FEWEST_USES = 0.025, 4
CONJUNCT_WEIGHT = 0.5  # of a use, where a conjunct is read as another, a letter or a part of itself
# A face is ornate when this share of its single letters neither agree nor read as others.
ORNATE_SHARE = 0.15
UNREAD_RATIO = 1.5  # uses of glyphs that read as nothing, for each use of one that reads as another
BLATANT = 13.0  # the doubt from which one letter read as another counts even in such faces
_VIRAMA = 9  # its combining class, in every script


def wrong_clusters(
    page: Page, matches: dict[Glyph, Match], counts: Mapping[Glyph, int]
) -> dict[Glyph, Match]:
    """Those that the font's own tables contradict, and in a faulty font all that lean wrong."""
    enough = max(FEWEST_USES, FAULTY_SHARE * sum(map(counts.__getitem__, matches)))

    def convict(witnesses: dict[Glyph, Match]) -> bool:
        return sum(counts[g] * _weight(g, match) for g, match in witnesses.items()) >= enough

    leaning = {glyph: match for glyph, match in matches.items() if match.doubt >= LEANS}
    leaning |= {
        g: m._replace(sure=True) for g, m in leaning.items() if m is NO_INK and _is_space(g)
    }
    # GSUB is slow to read, so it is asked only where the cmap has left the verdict open.
    if convict(leaning) and not convict(_proven(leaning)):
        leaning = _with_gsub(page, leaning)
    said = {parts_of(glyph.text) for glyph in matches.keys() - leaning.keys()}
    likely = {g: m for g, m in leaning.items() if m.sure or _reads_as_another(g, m, said)}
    if _is_ornate(matches, likely) or _is_mostly_unread(leaning, likely, counts):
        blatant = {g: m for g, m in likely.items() if m.sure or _is_blatant(g, m)}
        return likely if convict(blatant) else _proven(leaning)
    if not convict(likely):
        return _proven(leaning)
    # One wrong digit fails a page, so leaning is not enough for those.
    return likely | {
        g: m for g, m in leaning.items() if not (g.text.isdecimal() or m.shape.isdecimal())
    }


def _proven(matches: dict[Glyph, Match]) -> dict[Glyph, Match]:
    return {glyph: match for glyph, match in matches.items() if match.sure}


def _with_gsub(page: Page, leaning: dict[Glyph, Match]) -> dict[Glyph, Match]:
    """Drops the glyphs whose text GSUB confirms, and is sure of those whose text it refutes."""
    made = {glyph: glyph.font.source.own_substitutes().get(glyph.glyph_id, "") for glyph in leaning}
    others = {g: own for g, own in made.items() if parts_of(own) != parts_of(g.text)}
    kept = {glyph: leaning[glyph] for glyph in others}
    named = {glyph: own for glyph, own in others.items() if cluster_script(own)}
    for (glyph, own), match in zip(named.items(), matches_as(page, named), strict=True):
        kept[glyph] = refuted(kept[glyph].doubt, own, match.doubt) or kept[glyph]
    return kept


def _is_space(glyph: Glyph) -> bool:
    return glyph.font.source.own_cmap().get(glyph.glyph_id, "").isspace()


def _is_single(text: str) -> bool:
    return len(parts_of(text)) == 1


def _reads_as_another(glyph: Glyph, match: Match, said: set[frozenset[str]]) -> bool:
    """Less doubt is needed where it reads as a letter that none of the font's sound glyphs says."""
    shown = parts_of(match.shape)
    # The reader's usual errors: to find nothing but a virama, or to overlook a ligature's letter.
    if not cluster_script(match.shape) or all(combining(part) == _VIRAMA for part in shown):
        return match is NO_INK
    if shown < parts_of(glyph.text) and any(map(str.isalpha, parts_of(glyph.text) - shown)):
        return False
    if match.doubt >= SURE:
        return match.clear or (_is_single(glyph.text) and len(shown) == 1)
    return match.clear and len(shown) == 1 and shown not in said


def _is_blatant(glyph: Glyph, match: Match) -> bool:
    return (
        match.clear
        and match.doubt >= BLATANT
        and _is_single(glyph.text)
        and _is_single(match.shape)
    )


def _is_mostly_unread(
    leaning: dict[Glyph, Match], likely: dict[Glyph, Match], counts: Mapping[Glyph, int]
) -> bool:
    """Nastaliq draws whole words as one glyph, which the reader misreads now and then."""
    unread = sum(counts[glyph] for glyph in leaning.keys() - likely.keys())
    return unread > UNREAD_RATIO * sum(map(counts.__getitem__, likely))


def _weight(glyph: Glyph, match: Match) -> float:
    shape = match.shape
    other_sign = _is_single(shape) and not (shape.isalpha() or shape in parts_of(glyph.text))
    return 1 if match.sure or _is_single(glyph.text) or other_sign else CONJUNCT_WEIGHT


def _is_ornate(matches: dict[Glyph, Match], likely: dict[Glyph, Match]) -> bool:
    singles = [glyph for glyph in matches if _is_single(glyph.text)]
    unsettled = sum(matches[glyph].doubt > AGREES and glyph not in likely for glyph in singles)
    return unsettled > max(ORNATE_SHARE * len(singles), len(likely) / 2, 1)
