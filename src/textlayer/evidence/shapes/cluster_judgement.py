"""Decides which of a font's letters, signs and conjuncts in a shaped script are wrong."""

from collections.abc import Mapping

from textlayer.evidence.shapes.cluster_parts import parts_of
from textlayer.evidence.shapes.matching import AGREES, LEANS, SURE, Match
from textlayer.model.glyphs import Glyph

# The reader errs on a sound font's rare conjuncts, and hardly ever on the letters that fill it.
# So shapes alone convict a font only through this share of its text, and this many uses.
FAULTY_SHARE, FEWEST_USES = 0.025, 4
CONJUNCT_WEIGHT = 0.5  # of a use, where one conjunct is read as another
# A face is ornate when this share of its single letters neither agree nor read as others.
ORNATE_SHARE = 0.15


def wrong_clusters(matches: dict[Glyph, Match], counts: Mapping[Glyph, int]) -> dict[Glyph, Match]:
    """Those that the font's own tables contradict, and in a faulty font all that lean wrong."""
    leaning = {glyph: match for glyph, match in matches.items() if match.doubt >= LEANS}
    proven = {glyph: match for glyph, match in leaning.items() if match.sure}
    likely = {g: m for g, m in leaning.items() if m.sure or _reads_as_another(g, m)}
    witnesses = proven if _is_ornate(matches, likely) else likely
    uses = sum(counts[glyph] * _weight(glyph, match) for glyph, match in witnesses.items())
    if uses < max(FEWEST_USES, FAULTY_SHARE * sum(map(counts.__getitem__, matches))):
        return proven
    # One wrong digit fails a page, so leaning is not enough for those.
    return likely | {
        g: m for g, m in leaning.items() if not (g.text.isdecimal() or m.shape.isdecimal())
    }


def _is_single(text: str) -> bool:
    return len(parts_of(text)) == 1


def _reads_as_another(glyph: Glyph, match: Match) -> bool:
    return match.doubt >= SURE and (match.clear or _is_single(glyph.text))


def _weight(glyph: Glyph, match: Match) -> float:
    return 1 if match.sure or _is_single(glyph.text) or _is_single(match.shape) else CONJUNCT_WEIGHT


def _is_ornate(matches: dict[Glyph, Match], likely: dict[Glyph, Match]) -> bool:
    singles = [glyph for glyph in matches if _is_single(glyph.text)]
    unsettled = sum(matches[glyph].doubt > AGREES and glyph not in likely for glyph in singles)
    return unsettled > max(ORNATE_SHARE * len(singles), len(likely) / 2, 1)
