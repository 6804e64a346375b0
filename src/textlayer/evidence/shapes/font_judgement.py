"""Decides which glyphs of one font are wrong, with the font's other glyphs as context."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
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
from textlayer.evidence.shapes.cluster_judgement import wrong_clusters
from textlayer.evidence.shapes.cluster_matching import cluster_script
from textlayer.evidence.shapes.cluster_parts import parts_of
from textlayer.evidence.shapes.glyph_matches import NO_INK, match_as
from textlayer.evidence.shapes.matching import AGREES, LEANS, Match
from textlayer.evidence.shapes.other_evidence import Objection, objections, own_text, spells_english
from textlayer.evidence.shapes.swaps import swapped_letters
from textlayer.model.glyphs import Glyph
from textlayer.model.page import Page
from textlayer.model.scripts import is_wide, script_of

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


Matches = dict[Glyph, Match]


@dataclass(frozen=True)
class FontJudgement:
    wrong: Matches = field(default_factory=dict)
    broken: bool = False
    """Whether the map as a whole is wrong, so that even its matches are chance."""
    objections: tuple[Objection, ...] = ()
    """Why a font whose shapes cannot be read is in doubt."""


def judge_font(page: Page, matches: Matches, counts: dict[Glyph, int]) -> FontJudgement:
    """A font is a broken map, a face that cannot be read, or sound but for some glyphs."""
    if any(cluster_script(glyph.text) for glyph in matches):
        # A neighbour may speak for a glyph that says only a joiner.
        matches = {
            glyph: match
            for glyph, match in matches.items()
            if parts_of(glyph.text) or glyph.text.isspace()
        }
    letters = {
        glyph: match
        for glyph, match in matches.items()
        if match is not NO_INK and (glyph.text.isalnum() or is_writing(match.shape))
    }
    clusters = {glyph: match for glyph, match in matches.items() if cluster_script(glyph.text)}
    others = {glyph: match for glyph, match in matches.items() if glyph not in clusters}
    if not _mostly_disagree(letters | clusters):
        wrong = _wrong_glyphs(page, matches, letters, counts)
    elif _shows_other_text(page, letters | clusters):
        return FontJudgement({g: m for g, m in matches.items() if m.doubt >= AGREES}, broken=True)
    else:
        wrong = None
    found = (
        (wrong or {})
        | swapped_letters(page, others, counts)
        | wrong_clusters(page, clusters, counts)
    )
    if wrong is None and not found:
        return FontJudgement(objections=objections(page, list(matches)))
    return FontJudgement(found)


def _mostly_disagree(letters: Matches) -> bool:
    leaning = sum(match.doubt >= LEANS for match in letters.values())
    joined = [glyph for glyph, match in letters.items() if _may_be_joined(glyph, match)]
    limit = BROKEN_SHAPED_SHARE if 2 * len(joined) > len(letters) else BROKEN_SHARE
    differing = sum(letters[glyph].doubt > AGREES for glyph in letters.keys() - joined)
    return leaning >= max(FEWEST_BROKEN, limit * len(letters)) or differing >= max(
        FEWEST_DIFFERING, DIFFERING_SHARE * len(letters)
    )


def _wrong_glyphs(
    page: Page, matches: Matches, letters: Matches, counts: dict[Glyph, int]
) -> Matches | None:
    """Those of a font that mostly agrees. None if its face is too strange to judge one by one."""
    own = {glyph: match for glyph, match in letters.items() if not cluster_script(glyph.text)}
    wrong = _wrong_by_themselves(page, matches) | _overclaiming(page, own) | _as_ideographs(own)
    wrong = _without_a_lone_joined_form(wrong)
    unsettled = sum(_is_unsettled(glyph, own[glyph]) for glyph in own.keys() - wrong.keys())
    if unsettled > max(len(wrong.keys() & own.keys()), STRANGE_SHARE * len(letters), 1):
        return None
    if unsettled >= FEWEST_FAULTS:  # an odd face
        wrong = {glyph: match for glyph, match in wrong.items() if match.doubt >= SURE_IF_ODD}
    if len(wrong.keys() & own.keys()) >= FEWEST_FAULTS:
        wrong |= {g: m for g, m in own.items() if m.doubt >= LEANS and not _may_be_joined(g, m)}
    if len(letters) >= FEWEST_BROKEN:
        wrong |= _spaces_that_say_more(matches, counts)
    return wrong


def _wrong_by_themselves(page: Page, matches: Matches) -> Matches:
    return {
        glyph: match
        for glyph, match in matches.items()
        if match.doubt >= LEANS
        and match is not NO_INK
        and not cluster_script(glyph.text)
        and (match.sure or _program_confirms(page, glyph, match))
    }


def _without_a_lone_joined_form(wrong: Matches) -> Matches:
    """A sound joined form can look as odd as a wrong one, but two seldom do."""
    joined = [glyph for glyph, match in wrong.items() if _may_be_joined(glyph, match)]
    return {g: m for g, m in wrong.items() if len(joined) >= FEWEST_FAULTS or g not in joined}


def _is_unsettled(glyph: Glyph, match: Match) -> bool:
    """Whether a letter is odd in a way that neither joining nor an accent explains."""
    return (
        match.doubt > AGREES
        and not _may_be_joined(glyph, match)
        and script_of_shape(match.shape) not in SHAPED_SCRIPTS
        and _bare(match.shape) != _bare(glyph.text)
    )


def _spaces_that_say_more(matches: Matches, counts: dict[Glyph, int]) -> Matches:
    blank = [glyph for glyph, match in matches.items() if match is NO_INK]
    total = sum(map(counts.__getitem__, matches)) if blank else 0
    return {g: NO_INK for g in blank if counts[g] >= max(FEWEST_BROKEN, SPACE_SHARE * total)}


@lru_cache(maxsize=1 << 14)
def is_writing(shape: str) -> bool:
    """Whether a shape is a letter or a digit, in any script."""
    return shape != ORNAMENT and (shape.isalnum() or bool(script_of_shape(shape)))


def _shows_other_text(page: Page, letters: Matches) -> bool:
    """Whether a font that disagrees with its map is writing, and not icons or a novelty face."""
    leaning = [match for match in letters.values() if match.doubt >= LEANS]
    readable = [match.shape for match in leaning if match.clear and is_writing(match.shape)]
    enough = READABLE_SHARE * len(leaning)
    if sum(map(str.isascii, filterfalse(is_group, readable))) >= max(1, enough):
        return True
    if spells_english(page, next(iter(letters)).font):
        return False
    return len(readable) >= enough or _is_another_script(letters)


def _is_another_script(letters: Matches) -> bool:
    """Whether Latin codes draw a script whose letters, one by one, are too alike to be clear."""
    latin = [match for glyph, match in letters.items() if script_of(glyph.text[0]) == "LATIN"]
    shown = Counter(script_of_shape(match.shape) for match in latin if match.doubt >= AGREES)
    arabic = shown["ARABIC"]
    others = sum(count for script, count in shown.items() if script not in _EASILY_SEEN)
    return shown.total() >= FOREIGN_DIFFERING_SHARE * len(latin) and (
        others >= max(FEWEST_BROKEN, FOREIGN_SHARE * len(latin))
        or arabic >= max(FEWEST_DIFFERING, ARABIC_SHARE * len(latin))
    )


def _overclaiming(page: Page, letters: Matches) -> Matches:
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


def _as_ideographs(letters: Matches) -> Matches:
    """The ligatures of a Latin font, to which Ghostscript may give a pair of ideographs."""
    wide = [glyph for glyph in letters if is_wide(glyph.text)]
    if not wide or any(len(glyph.text) == 1 for glyph in wide):
        return {}
    return {g: letters[g]._replace(doubt=SURE_IF_ODD) for g in wide if letters[g].doubt >= AGREES}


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
