"""Decides which glyphs of one font are wrong, with the font's other glyphs as context."""

from dataclasses import dataclass, field
from unicodedata import normalize

from textlayer.evidence.shapes.alphabet import (
    ORNAMENT,
    SHAPED_SCRIPTS,
    script_of,
    script_of_shape,
    shape_of,
)
from textlayer.evidence.shapes.glyph_looks import NO_INK, look_as
from textlayer.evidence.shapes.looks import AGREES, LEANS, Look
from textlayer.evidence.shapes.other_evidence import objections, own_text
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
SPACE_SHARE = 0.08  # a blank glyph that makes up this much of a font's text is its space


@dataclass(frozen=True)
class FontJudgement:
    wrong: dict[Glyph, Look] = field(default_factory=dict)
    broken: bool = False
    """Whether the map as a whole is wrong, so that even its matches are chance."""
    objections: list[str] = field(default_factory=list)
    """Why a font whose shapes cannot be read is in doubt."""


def judge_font(page: Page, looks: dict[Glyph, Look], counts: dict[Glyph, int]) -> FontJudgement:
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
        readable = sum(look.clear and is_writing(look.shape) for look in leaning)
        if readable < READABLE_SHARE * len(leaning):
            return FontJudgement(objections=objections(page, list(looks)))
        wrong = {glyph: look for glyph, look in looks.items() if look.doubt >= AGREES}
        return FontJudgement(wrong, broken=True)

    wrong = {
        glyph: look
        for glyph, look in inked.items()
        if look.sure or (look.doubt >= LEANS and _program_confirms(page, glyph, look))
    }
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
