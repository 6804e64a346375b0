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
    script_of,
    script_of_shape,
    shape_of,
)
from textlayer.evidence.shapes.glyph_looks import NO_INK, look_as
from textlayer.evidence.shapes.looks import AGREES, LEANS, Look
from textlayer.evidence.shapes.other_evidence import objections, own_text, spells_english
from textlayer.evidence.shapes.swaps import swapped_letters
from textlayer.model.glyphs import Glyph
from textlayer.model.page import Page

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
    wrong: dict[Glyph, Look] = field(default_factory=dict)
    broken: bool = False
    """Whether the map as a whole is wrong, so that even its matches are chance."""
    objections: list[str] = field(default_factory=list)
    """Why a font whose shapes cannot be read is in doubt."""


def judge_font(page: Page, looks: dict[Glyph, Look], counts: dict[Glyph, int]) -> FontJudgement:
    judged = _judge_one_by_one(page, looks, counts)
    if judged.broken or not (swapped := swapped_letters(page, looks, counts)):
        return judged
    return FontJudgement(judged.wrong | swapped)


def _judge_one_by_one(
    page: Page, looks: dict[Glyph, Look], counts: dict[Glyph, int]
) -> FontJudgement:
    inked = {glyph: look for glyph, look in looks.items() if look is not NO_INK}
    letters = {
        glyph: look
        for glyph, look in inked.items()
        if glyph.text.isalnum() or is_writing(look.shape)
    }
    leaning = [look for look in letters.values() if look.doubt >= LEANS]
    shaped = sum(_may_be_joined(glyph, look) for glyph, look in letters.items())
    limit = BROKEN_SHAPED_SHARE if 2 * shaped > len(letters) else BROKEN_SHARE
    mostly_lean = len(leaning) >= max(FEWEST_BROKEN, limit * len(letters))
    differing = sum(
        look.doubt > AGREES and not _may_be_joined(g, look) for g, look in letters.items()
    )
    if mostly_lean or differing >= max(FEWEST_DIFFERING, DIFFERING_SHARE * len(letters)):
        if not _shows_other_text(page, letters, leaning):
            return FontJudgement(objections=objections(page, list(looks)))
        wrong = {glyph: look for glyph, look in looks.items() if look.doubt >= AGREES}
        return FontJudgement(wrong, broken=True)

    wrong = {
        glyph: look
        for glyph, look in inked.items()
        if look.sure or (look.doubt >= LEANS and _program_confirms(page, glyph, look))
    }
    wrong |= _overclaiming(page, letters)
    joined = [glyph for glyph in wrong if _may_be_joined(glyph, looks[glyph])]
    if len(joined) < FEWEST_FAULTS:
        wrong = {glyph: look for glyph, look in wrong.items() if glyph not in joined}
    unsettled = sum(
        look.doubt > AGREES
        and glyph not in wrong
        and not _may_be_joined(glyph, look)
        and script_of_shape(look.shape) not in SHAPED_SCRIPTS
        and _bare(look.shape) != _bare(glyph.text)
        for glyph, look in letters.items()
    )
    faults = sum(glyph in letters for glyph in wrong)
    if unsettled > max(faults, STRANGE_SHARE * len(letters), 1):
        return FontJudgement(objections=objections(page, list(looks)))
    if unsettled >= FEWEST_FAULTS:
        wrong = {glyph: look for glyph, look in wrong.items() if look.doubt >= SURE_IF_ODD}
        faults = sum(glyph in letters for glyph in wrong)
    if faults >= FEWEST_FAULTS:
        wrong |= {
            glyph: look
            for glyph, look in letters.items()
            if look.doubt >= LEANS and not _may_be_joined(glyph, look)
        }
    if len(letters) >= FEWEST_BROKEN:
        often = max(FEWEST_BROKEN, SPACE_SHARE * sum(counts[glyph] for glyph in looks))
        wrong |= {g: look for g, look in looks.items() if look is NO_INK and counts[g] >= often}
    return FontJudgement(wrong)


def is_writing(shape: str) -> bool:
    """Whether a shape is a letter or a digit, in any script."""
    return shape != ORNAMENT and (shape.isalnum() or bool(script_of_shape(shape)))


def _shows_other_text(page: Page, letters: dict[Glyph, Look], leaning: list[Look]) -> bool:
    """Whether a font that disagrees with its map is writing, and not icons or a novelty face."""
    readable = [look.shape for look in leaning if look.clear and is_writing(look.shape)]
    enough = READABLE_SHARE * len(leaning)
    if sum(map(str.isascii, filterfalse(is_group, readable))) >= max(1, enough):
        return True
    if spells_english(page, next(iter(letters)).font):
        return False
    return len(readable) >= enough or _is_another_script(letters)


def _is_another_script(letters: dict[Glyph, Look]) -> bool:
    """Whether Latin codes draw a script whose letters, one by one, are too alike to be clear."""
    latin = [look for glyph, look in letters.items() if script_of(glyph.text[0]) == "LATIN"]
    shown = Counter(script_of_shape(look.shape) for look in latin if look.doubt >= AGREES)
    arabic = shown["ARABIC"]
    others = sum(count for script, count in shown.items() if script not in _EASILY_SEEN)
    return shown.total() >= FOREIGN_DIFFERING_SHARE * len(latin) and (
        others >= max(FEWEST_BROKEN, FOREIGN_SHARE * len(latin))
        or arabic >= max(FEWEST_DIFFERING, ARABIC_SHARE * len(latin))
    )


def _overclaiming(page: Page, letters: dict[Glyph, Look]) -> dict[Glyph, Look]:
    """Glyphs that say several letters or digits, and are plainly just one."""
    found = {}
    for glyph, look in letters.items():
        text = glyph.text
        if len(text) == 1 or not text.isalnum() or not look.clear or is_doubled_maths(text):
            continue
        if not _is_ligature(text, look.shape) and (
            not is_group(look.shape) or look_as(page, glyph, text[0]).doubt < AGREES
        ):
            found[glyph] = look._replace(doubt=SURE_IF_ODD)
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


def _may_be_joined(glyph: Glyph, look: Look) -> bool:
    script = script_of(shape_of(glyph.text)[:1] or " ")
    return script in SHAPED_SCRIPTS and not (look.sure and script_of_shape(look.shape) != script)


def _program_confirms(page: Page, glyph: Glyph, look: Look) -> bool:
    """Whether the font's own tables name another character, and the shape bears them out."""
    if _may_be_joined(glyph, look) or len(glyph.text) > 1:
        return False
    own = own_text(glyph)
    return own not in ("", glyph.text) and look_as(page, glyph, own).doubt < AGREES
