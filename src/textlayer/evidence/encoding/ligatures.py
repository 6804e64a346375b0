"""Finds ligatures that copy as nothing, as a stray character, or as just one of their letters.

A suspect glyph must be about as wide as a ligature, and that ligature must complete the words
that the glyph stands in. So a lost `e` or a lost accented letter is never taken for one.
"""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textlayer.evidence.characters import code_points, initials, widths
from textlayer.evidence.encoding.letter_widths import USUAL_WIDTHS
from textlayer.evidence.printable import unprintable_alphabet
from textlayer.evidence.shapes.alphabet import shapes_allowed
from textlayer.evidence.shapes.glyph_matches import match_as, matches_of
from textlayer.evidence.shapes.matching import VERIFIED
from textlayer.evidence.text import glyph_count, page_text
from textlayer.model.glyphs import Break, Floats, Font, Glyph, Ints, Mask, is_printable
from textlayer.model.page import Page, once_per_page

MIN_WIDTH = 0.46  # ems: the narrowest ligature of a text face, and over any lone f, t, i or l
WIDTH_TOLERANCE = 0.25  # of the parts' widths, which differ this much from face to face
CAPITAL_TOLERANCE = 0.15
OVERWIDE = 1.55  # times a letter's usual width
MIN_COMPLETED = 0.5  # of the distinct words that a glyph stands in
MIN_INSIDE = 0.25  # of a capital's or sign's uses, between two small letters
MIN_WORDS = 2  # distinct stems for a sign, whose width proves nothing
MIN_CAPITAL_WORDS = 3  # and for a capital, which some names have inside by right
MIN_SURELY_COMPLETED = 0.7  # for both, and for a glyph as frequent as a letter
RARE_SHARE = 0.03  # of a page
FIXED_PITCH = 0.9  # of a font's letters with one width
MIN_MAPPED_LETTERS = 5
MIN_USUAL_LETTERS = 0.75  # of a font's; with fewer, its map is wrong
MAX_WORDS = 30  # enough to decide
CONTEXT = 6  # letters on each side

_SIGN_WIDTH = 0.3
_NARROW = "ftil .,:;!'"
_BELONG_INSIDE = " \xa0-\xad'.,"
_LATIN_END = 0x250
# A placement's sort plus its break, as a byte: something odd, joined to small letters.
_SMALL, _ODD = 0x10, 0x20
_INSIDE_A_WORD = rb"\x20\x10(?<=[\x10-\x13]..)"
_LIGATURES = ("fi", "ff", "fl", "ti", "tt", "ft", "ffi", "ffl", "tti", "Th")
# Parts of common words, mostly English, with some French, German, Spanish and Italian.
_STEMS = """
first find fine fini fina field file fill film filt figu fift five fire firm fish fixe fiel fiber
fibr fisc fitt <fit <fix ific ifie ifiq ifiz defi nefi onfi rofi sfie refi rafi ofil afia <fin>
offe offs diff effe effo affe affa suff taff tuff uffe uffa iffe riff hoff reff chaff ffnu
offic effic uffic iffic affic affin affir affil uffiz ffixe
flow floo flat flag flex flec flue flui flig flic floa flas flaw flee flam flav flux fluc
flie flop efly nfla flan flip fleu pfli pfle offli affle uffle efflu
tion tive ting tial tica time ties tity tici tifi tili tinu tiga tima tient ntil rtic stic atic
ulti ntif ntia tiqu tire itie tiat etim till> tical
tter tten ttle ttem ttac tted ttom tton ttra ttri ttee ttes ette ttp etting itting
after often soft left shift draft craft gift lift ifty ifth chaft
<The> <This <That <The <Thu <Tho <Thr <Tha <Thi"""


class LostLigatures(NamedTuple):
    placements: Mask
    letters: dict[int, str]
    """What each stands for, by its index among the page's glyphs."""


@once_per_page
def lost_ligatures(page: Page) -> LostLigatures | None:
    letters = {}
    scales: dict[Font, float | None] = {}
    for index in _suspects(page):
        font = page.glyphs[index].font
        if font not in scales:
            scales[font] = _scale(page, font)
        if (scale := scales[font]) and (ligature := _identify(page, index, scale)):
            letters[index] = ligature
    if not letters:
        return None
    return LostLigatures(
        np.isin(page.placements.glyph, list(letters)) & page.placements.said, letters
    )


def _suspects(page: Page) -> list[int]:
    """Wide glyphs that claim nothing, a narrow character, or a capital or sign inside words."""
    if len(page.placements) < MIN_MAPPED_LETTERS:
        return []
    glyph, width = page.placements.glyph, widths(page)
    least_width, sort = (table.take(code_points(page), mode="clip") for table in _tables())
    if unprintable := unprintable_alphabet(page):
        least_width[[character in unprintable for character in initials(page)]] = MIN_WIDTH
    drawn = (sort.take(glyph) + page.placements.breaks).tobytes()
    rows = [match.start() for match in re.finditer(_INSIDE_A_WORD, drawn)]
    if len(rows) >= MIN_WORDS:
        for index, inside in Counter(glyph[rows].tolist()).items():
            if inside >= max(MIN_WORDS, MIN_INSIDE * page.counts[index]) and not _suits(
                initials(page)[index], width[index]
            ):
                least_width[index] = MIN_WIDTH
    wide = (width >= least_width).nonzero()[0].tolist()
    if not wide:
        return wide
    # In a font of fixed pitch, a glyph is as wide as its neighbours in the list.
    pitch = [0.0, *width.tolist(), 0.0]
    return [
        index
        for index in wide
        if len(page.glyphs[index].text) == 1 and len(set(pitch[index : index + 3])) > 1
    ]


def _suits(claim: str, width: float) -> bool:
    """Whether a capital has the width of that capital, as in getOne."""
    usual = USUAL_WIDTHS.get(claim)
    return usual is not None and abs(width / usual - 1) < CAPITAL_TOLERANCE


@cache
def _tables() -> tuple[Floats, NDArray[np.int8]]:
    """By code point: the width from which a glyph is suspect, and its sort of character."""
    characters = list(map(chr, range(_LATIN_END + 1)))  # the last stands for all beyond
    least_width = [MIN_WIDTH if c in _NARROW or c < " " else np.inf for c in characters]
    sort = [_SMALL if c.islower() else 0 if c in _BELONG_INSIDE else _ODD for c in characters]
    return np.array(least_width, np.float32), np.array([*sort[:-1], 0], np.int8)


def _scale(page: Page, font: Font) -> float | None:
    """How wide a font's letters run. None where their widths follow no usual pattern."""
    letters = [
        (width, USUAL_WIDTHS[glyph.text])
        for glyph, width in zip(page.glyphs, widths(page).tolist(), strict=True)
        if glyph.font is font and glyph.text.islower() and glyph.text in USUAL_WIDTHS
    ]
    if len(letters) < MIN_MAPPED_LETTERS:
        return None
    if max(Counter(round(width, 2) for width, _ in letters).values()) >= FIXED_PITCH * len(letters):
        return None
    ratios = [width / usual for width, usual in letters]
    scale: float = sorted(ratios)[len(ratios) // 2]
    usual = sum(abs(ratio - scale) <= WIDTH_TOLERANCE * scale for ratio in ratios)
    return scale if usual >= MIN_USUAL_LETTERS * len(ratios) else None


class _Guess(NamedTuple):
    """The ligature of a glyph's width that completes the most of the words that it stands in."""

    ligature: str
    stems: list[str]
    share: float
    """Of the distinct words."""


def _identify(page: Page, index: int, scale: float) -> str | None:
    """What a glyph claims to be decides how much it takes to call it a ligature."""
    claim, width = page.glyphs[index].text, float(widths(page)[index]) / scale
    if claim in _NARROW and width < OVERWIDE * USUAL_WIDTHS.get(claim, _SIGN_WIDTH):
        return None
    if (guess := _guess(page, index, width)) is None:
        return None
    if claim.islower():
        case = _says_one_of_its_letters
    elif claim == " ":
        case = _says_a_space
    elif claim in _NARROW or not is_printable(claim):
        case = _says_nothing
    else:
        case = _says_a_capital_or_sign
    return guess.ligature if case(page, index, guess) and not _is_no_letter(page, index) else None


def _is_no_letter(page: Page, index: int) -> bool:
    """Whether it is plainly a digit, or the very sign that it claims to be."""
    glyph = page.glyphs[index]
    match = matches_of(page, [glyph])[glyph]
    is_sign = not (glyph.text.isalpha() or glyph.text in _NARROW) and is_printable(glyph.text)
    return (is_sign and match is VERIFIED) or (match.clear and "0" <= match.shape <= "9")


def _guess(page: Page, index: int, width: float) -> _Guess | None:
    claim = page.glyphs[index].text
    fitting = [
        ligature
        for ligature in _LIGATURES
        if abs(width / sum(USUAL_WIDTHS[c] for c in ligature) - 1) <= WIDTH_TOLERANCE
        and (claim in ligature or not claim.islower())
    ]
    if not fitting:
        return None
    gapped = _gapped_words(page, np.flatnonzero(page.placements.glyph == index)[:MAX_WORDS])
    stems = {x: [m[0] for word in gapped if (m := _stems(x).search(word))] for x in fitting}
    best = max(fitting, key=lambda ligature: len(stems[ligature]))
    return _Guess(best, stems[best], len(stems[best]) / len(gapped))


def _says_nothing(page: Page, index: int, guess: _Guess) -> bool:
    """Or a stop. A glyph that is as frequent as a letter must complete more of its words."""
    frequent = page.counts[index] > RARE_SHARE * glyph_count(page)
    return guess.share >= (MIN_SURELY_COMPLETED if frequent else MIN_COMPLETED)


def _says_a_space(page: Page, index: int, guess: _Guess) -> bool:
    return page.glyphs[index].has_ink() and _says_nothing(page, index, guess)


def _says_one_of_its_letters(page: Page, index: int, guess: _Guess) -> bool:
    """A small capital is as wide, and so is the t or f of some faces, which spell ligatures out."""
    is_wide_letter = guess.ligature in page_text(page) and not _shares_its_claim(page, index)
    return (
        not is_wide_letter
        and _says_nothing(page, index, guess)
        and not _is_small_capital(page, page.glyphs[index])
    )


def _says_a_capital_or_sign(page: Page, index: int, guess: _Guess) -> bool:
    """It must complete several different words, on a page that never spells the ligature out."""
    least = MIN_CAPITAL_WORDS if "A" <= page.glyphs[index].text <= "Z" else MIN_WORDS
    sure = len(set(guess.stems)) >= least and guess.share >= MIN_SURELY_COMPLETED
    return sure and guess.ligature not in page_text(page)


def _is_small_capital(page: Page, glyph: Glyph) -> bool:
    capital = shapes_allowed(glyph.text.upper()) - {glyph.text}
    return match_as(page, glyph, glyph.text).shape in capital


def _shares_its_claim(page: Page, index: int) -> bool:
    """Whether another glyph of its font claims the same."""
    glyph = page.glyphs[index]
    return sum(other.font is glyph.font and other.text == glyph.text for other in page.glyphs) > 1


def _gapped_words(page: Page, rows: Ints) -> set[str]:
    """The words around some placements, as in `<o_ce>`."""
    characters, placements = initials(page), page.placements
    found = set()
    for row in rows.tolist():
        near = slice(max(0, row - CONTEXT), row + CONTEXT + 1)
        text = "".join(
            ("" if gap == Break.NONE else " ") + ("\n" if at == row else characters[glyph].lower())
            for at, (glyph, gap) in enumerate(
                zip(placements.glyph[near].tolist(), placements.breaks[near].tolist(), strict=True),
                near.start,
            )
        )
        before, _, after = text.partition("\n")
        before, after = re.split(r"[\W\d_]", before)[-1], re.split(r"[\W\d_]", after)[0]
        found.add(f"<{before}_{after}>")
    return found


@cache
def _stems(ligature: str) -> re.Pattern[str]:
    holding = (stem for stem in _STEMS.split() if ligature in stem)
    return re.compile("|".join(stem.replace(ligature, "_", 1) for stem in holding))
