"""Decides which glyphs of one font are wrong, with the font's other glyphs as context."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import filterfalse
from unicodedata import normalize

from textlayer.evidence.shapes.alphabet import (
    LIGATURES,
    ORNAMENT,
    SHAPED_SCRIPTS,
    is_doubled_maths,
    is_group,
    script_of_shape,
    shape_of,
)
from textlayer.evidence.shapes.glyph_matches import NO_INK, match_as
from textlayer.evidence.shapes.matching import AGREES, LEANS, Match
from textlayer.evidence.shapes.other_evidence import objections, own_text, spells_english
from textlayer.evidence.shapes.swaps import swapped_letters
from textlayer.model.glyphs import Glyph
from textlayer.model.page import Page
from textlayer.model.scripts import script_of

# A font is broken when this share of its letters and digits lean wrong, and at least so many.
BROKEN_SHARE, FEWEST_BROKEN = 0.5, 4
# Or when this share merely fail to agree: a small shift turns Hangul into near misses.
DIFFERING_SHARE, FEWEST_DIFFERING = 0.67, 12
BROKEN_SHAPED_SHARE = 0.75  # joined forms and cluster parts make sound fonts lean more often
# Of those that lean, the share that must clearly be other letters. Icons and bar codes have none.
READABLE_SHARE = 0.4
# A face is strange when this share of its letters neither agree nor are surely wrong.
STRANGE_SHARE = 0.15
SURE_IF_ODD = 10.0  # the doubt needed in a face that has a few such letters
FEWEST_FAULTS = 2  # with this many sure faults, a font loses the benefit of the doubt
# Latin codes draw another script when most of them differ, and this share look like its letters.
FOREIGN_DIFFERING_SHARE, FOREIGN_SHARE = 0.8, 0.35
ARABIC_SHARE = 0.6  # the reader takes most scrawls for Arabic
_EASILY_SEEN = ("", "LATIN", "GREEK", "CYRILLIC", "ARABIC")  # in icons and novelty faces
_LIGATURE_STARTS = ("f", "t", "ſ", "st", "sp", "ct", "ch", "ck", "ll", "ij", "qu")
_DIGRAPHS = "æÆœŒßĳĲ"
SPACE_SHARE = 0.08  # a blank glyph that makes up this much of a font's text is its space


@dataclass(frozen=True)
class FontJudgement:
    wrong: dict[Glyph, Match] = field(default_factory=dict)
    broken: bool = False
    """Whether the map as a whole is wrong, so that even its matches are chance."""
    objections: list[str] = field(default_factory=list)
    """Why a font whose shapes cannot be read is in doubt."""


def judge_font(page: Page, matches: dict[Glyph, Match], counts: dict[Glyph, int]) -> FontJudgement:
    judged = _judge_one_by_one(page, matches, counts)
    if judged.broken or not (swapped := swapped_letters(page, matches, counts)):
        return judged
    return FontJudgement(judged.wrong | swapped)


def _judge_one_by_one(
    page: Page, matches: dict[Glyph, Match], counts: dict[Glyph, int]
) -> FontJudgement:
    inked = {glyph: match for glyph, match in matches.items() if match is not NO_INK}
    letters = {
        glyph: match
        for glyph, match in inked.items()
        if glyph.text.isalnum() or is_writing(match.shape)
    }
    leaning = [match for match in letters.values() if match.doubt >= LEANS]
    shaped = sum(_may_be_joined(glyph, match) for glyph, match in letters.items())
    limit = BROKEN_SHAPED_SHARE if 2 * shaped > len(letters) else BROKEN_SHARE
    mostly_lean = len(leaning) >= max(FEWEST_BROKEN, limit * len(letters))
    differing = sum(
        match.doubt > AGREES and not _may_be_joined(g, match) for g, match in letters.items()
    )
    if mostly_lean or differing >= max(FEWEST_DIFFERING, DIFFERING_SHARE * len(letters)):
        if not _shows_other_text(page, letters, leaning):
            return FontJudgement(objections=objections(page, list(matches)))
        wrong = {glyph: match for glyph, match in matches.items() if match.doubt >= AGREES}
        return FontJudgement(wrong, broken=True)

    wrong = {
        glyph: match
        for glyph, match in inked.items()
        if match.sure or (match.doubt >= LEANS and _program_confirms(page, glyph, match))
    }
    wrong |= _overclaiming(page, letters)
    joined = [glyph for glyph in wrong if _may_be_joined(glyph, matches[glyph])]
    if len(joined) < FEWEST_FAULTS:
        wrong = {glyph: match for glyph, match in wrong.items() if glyph not in joined}
    unsettled = sum(
        match.doubt > AGREES
        and glyph not in wrong
        and not _may_be_joined(glyph, match)
        and script_of_shape(match.shape) not in SHAPED_SCRIPTS
        and _bare(match.shape) != _bare(glyph.text)
        for glyph, match in letters.items()
    )
    faults = sum(glyph in letters for glyph in wrong)
    if unsettled > max(faults, STRANGE_SHARE * len(letters), 1):
        return FontJudgement(objections=objections(page, list(matches)))
    if unsettled >= FEWEST_FAULTS:
        wrong = {glyph: match for glyph, match in wrong.items() if match.doubt >= SURE_IF_ODD}
        faults = sum(glyph in letters for glyph in wrong)
    if faults >= FEWEST_FAULTS:
        wrong |= {
            glyph: match
            for glyph, match in letters.items()
            if match.doubt >= LEANS and not _may_be_joined(glyph, match)
        }
    if len(letters) >= FEWEST_BROKEN:
        often = max(FEWEST_BROKEN, SPACE_SHARE * sum(counts[glyph] for glyph in matches))
        wrong |= {
            g: match for g, match in matches.items() if match is NO_INK and counts[g] >= often
        }
    return FontJudgement(wrong)


def is_writing(shape: str) -> bool:
    """Whether a shape is a letter or a digit, in any script."""
    return shape != ORNAMENT and (shape.isalnum() or bool(script_of_shape(shape)))


def _shows_other_text(page: Page, letters: dict[Glyph, Match], leaning: list[Match]) -> bool:
    """Whether a font that disagrees with its map is writing, and not icons or a novelty face."""
    readable = [match.shape for match in leaning if match.clear and is_writing(match.shape)]
    enough = READABLE_SHARE * len(leaning)
    if sum(map(str.isascii, filterfalse(is_group, readable))) >= max(1, enough):
        return True
    if spells_english(page, next(iter(letters)).font):
        return False
    return len(readable) >= enough or _is_another_script(letters)


def _is_another_script(letters: dict[Glyph, Match]) -> bool:
    """Whether Latin codes draw a script whose letters, one by one, are too alike to be clear."""
    latin = [match for glyph, match in letters.items() if script_of(glyph.text[0]) == "LATIN"]
    shown = Counter(script_of_shape(match.shape) for match in latin if match.doubt >= AGREES)
    arabic = shown["ARABIC"]
    others = sum(count for script, count in shown.items() if script not in _EASILY_SEEN)
    return shown.total() >= FOREIGN_DIFFERING_SHARE * len(latin) and (
        others >= max(FEWEST_BROKEN, FOREIGN_SHARE * len(latin))
        or arabic >= max(FEWEST_DIFFERING, ARABIC_SHARE * len(latin))
    )


def _overclaiming(page: Page, letters: dict[Glyph, Match]) -> dict[Glyph, Match]:
    """Glyphs that say several letters or digits, and are plainly just one."""
    found = {}
    for glyph, match in letters.items():
        text = glyph.text
        if len(text) == 1 or not text.isalnum() or not match.clear or is_doubled_maths(text):
            continue
        if not _is_ligature(text, match.shape) and (
            not is_group(match.shape) or match_as(page, glyph, text[0]).doubt < AGREES
        ):
            found[glyph] = match._replace(doubt=SURE_IF_ODD)
    return found if len(found) >= FEWEST_FAULTS else {}


def _is_ligature(text: str, shape: str) -> bool:
    """Whether one glyph may rightly say all this. The reader knows few ligatures by name."""
    if not is_writing(shape) or not SHAPED_SCRIPTS.isdisjoint(map(script_of, text)):
        return True
    if len(normalize("NFC", text)) == 1 or shape in (*LIGATURES, *_DIGRAPHS):
        return True
    return text.lower().startswith(_LIGATURE_STARTS) and shape != text[0]


def _bare(text: str) -> str:
    return normalize("NFD", text)[:1]


def _may_be_joined(glyph: Glyph, match: Match) -> bool:
    script = script_of(shape_of(glyph.text)[:1] or " ")
    return script in SHAPED_SCRIPTS and not (match.sure and script_of_shape(match.shape) != script)


def _program_confirms(page: Page, glyph: Glyph, match: Match) -> bool:
    """Whether the font's own tables name another character, and the shape bears them out."""
    if _may_be_joined(glyph, match) or len(glyph.text) > 1:
        return False
    own = own_text(glyph)
    return own not in ("", glyph.text) and match_as(page, glyph, own).doubt < AGREES
