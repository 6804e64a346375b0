"""Counts a page's text as translators do: in words, or in characters where there are no spaces."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np

from textlayer.evidence.characters import font_rows
from textlayer.evidence.layout.doubling import repeats
from textlayer.evidence.layout.letter_spacing import respacing
from textlayer.evidence.layout.spacing import TIGHT_GAP, run_together, unseen_spaces
from textlayer.evidence.text import text_pieces
from textlayer.model.glyphs import SPACE_GAP, Break, Font, Glyph, Mask
from textlayer.model.page import Page

# These are slow to compile, so that is left to their first use.
_UNSPACED = (
    "["
    "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Tibetan, Myanmar, Khmer
    "\u2e80-\u2fdf\u3001-\u312f\u31a0-\u31ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
    "\ufe10-\ufe1f\ufe30-\ufe4f\uff01-\uff9f"  # the punctuation and wide forms that go with Han
    "]"
)
_DOUBT = "\ufdd0"  # a noncharacter, put after each suspect character
_SUSPECT_UNSPACED = _UNSPACED + _DOUBT
# Bullets, dashes and dot leaders are no words.
_WORD = re.compile(r"[^\W_]")
_BROKEN_WORD = re.compile(rf"(?<=[^\s\d])[-\u00ad\u2010]{_DOUBT}? *\n+(?=[^\W\d_])")
_LEADER = re.compile(r"(?:[._·…] ?){5,}")
_LIGATURE = re.compile(r"[\ufb00-\ufb06\ufef5-\ufefc]")  # Latin ones, and lam with alef
_SEPARATOR = re.compile(r"[\s\u1361]+")  # Ethiopic has a word space of its own
# Korean may break a line inside a word, with no hyphen. Most words end in one of these syllables.
_KOREAN_BREAK = re.compile(r"(?<=.{14}[가-힣])\n(?=[가-힣])")  # a shorter line is a heading
_KOREAN_ENDINGS = frozenset("은는이가을를의에와과로다고며도한할된될서게여지나만요면던인및")
BREAKS_AT_WORDS = 0.6  # the share of lines that end so, where words are kept whole

DRAWN_SPACES = 5  # a page with this many space glyphs for each bare gap draws all of its spaces
TRACKING = 0.3  # ems: word processors put about a quarter of an em between Korean and digits
FULL_WIDTH = 0.95  # ems: a font whose usual glyph is this wide sets Chinese or Japanese


class Count(NamedTuple):
    words: int
    characters: int


class Counted(NamedTuple):
    sound: Count
    suspect: Count
    without_spaces: int
    """The characters of both, in every script."""
    with_spaces: int
    is_respaced: bool = False
    """Whether the suspect words were told apart by their gaps, and not by the spaces said."""


def count_text(text: str) -> Counted:
    """A word that holds one suspect character is suspect."""
    characters = len(re.findall(_UNSPACED, text))
    suspect_characters = len(re.findall(_SUSPECT_UNSPACED, text))
    spaced = re.sub(_UNSPACED, " ", re.sub(_SUSPECT_UNSPACED, " ", text))
    words = list(filter(_WORD.search, _SEPARATOR.split(_rejoined(spaced))))
    suspect_words = sum(_DOUBT in word for word in words)
    return Counted(
        Count(len(words) - suspect_words, characters - suspect_characters),
        Count(suspect_words, suspect_characters),
        *_lengths(text),
    )


def _lengths(text: str) -> tuple[int, int]:
    """As a word processor counts the same text, without its spaces and with them."""
    text = _LEADER.sub(" ", _rejoined(text.replace(_DOUBT, "")))
    text = re.sub(rf"(?<={_UNSPACED})\s*\n\s*(?={_UNSPACED})|\u00ad", "", text)
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    tokens = unicodedata.normalize("NFC", text).split()
    return sum(map(len, tokens)), len(" ".join(tokens))


def _rejoined(text: str) -> str:
    text = _BROKEN_WORD.sub("", text)
    ends = [text[found.start() - 1] in _KOREAN_ENDINGS for found in _KOREAN_BREAK.finditer(text)]
    if sum(ends) >= BREAKS_AT_WORDS * len(ends):
        return text
    return _KOREAN_BREAK.sub(lambda found: " " * (text[found.start() - 1] in _KOREAN_ENDINGS), text)


def count_placements(page: Page, chosen: Mask, suspect: Mask, garbled: set[Font]) -> Counted:
    """Counts the chosen placements. What `garbled` fonts say is ignored for how they look."""
    full_width = {font for font in garbled if _is_full_width(page, font)}
    texts = [
        _by_looks(glyph, glyph.font in full_width) if glyph.font in garbled else glyph.text
        for glyph in page.glyphs
    ]
    pieces = text_pieces(page, 0, len(page.placements), texts)
    for row in np.flatnonzero(_false_gaps(page, texts)).tolist():
        pieces[row] = pieces[row].removeprefix(" ")
    respaced = _respace(page, texts, pieces)
    for row in np.flatnonzero(page.placements.clipped & chosen).tolist():
        gap = " " if page.placements.breaks[row] else ""
        pieces[row] = gap + texts[page.placements.glyph[row]]
    for row in np.flatnonzero(suspect & chosen).tolist():
        pieces[row] = "".join(c if c.isspace() else c + _DOUBT for c in pieces[row])
    for row in np.flatnonzero(~chosen).tolist():
        pieces[row] = " "
    if (repeated := repeats(page)) is not None:  # a reader sees it once
        for row in np.flatnonzero(repeated & chosen).tolist():
            pieces[row] = ""
    counted = count_text("".join(pieces))
    return counted._replace(is_respaced=bool((suspect & chosen)[respaced].any()))


def _respace(page: Page, texts: list[str], pieces: list[str]) -> list[int]:
    """Puts spaces where a reader sees them. Returns the placements that this bears on."""
    placements = page.placements
    changed = unseen_spaces(page)
    for row in changed:
        while pieces[row].isspace():
            pieces[row], row = "", row - 1
    if (joined := run_together(page)) is not None:
        for row in np.flatnonzero(joined & (placements.gap > TIGHT_GAP)).tolist():
            pieces[row] = f" {pieces[row]}"
            changed.append(row)
    inked = placements.said & ~np.array([text.isspace() for text in texts], bool)[placements.glyph]
    is_letter = np.array([text.isalpha() for text in texts], bool)[placements.glyph]
    if found := respacing(page, inked, is_letter):
        for before, after, is_word_gap in zip(*(part.tolist() for part in found), strict=True):
            pieces[before + 1 : after] = [piece.strip() for piece in pieces[before + 1 : after]]
            pieces[after] = " " * is_word_gap + pieces[after].lstrip()
        changed += found.after.tolist()
    return changed


def _false_gaps(page: Page, texts: list[str]) -> Mask:
    """Gaps that are only tracking, or the way back from a mark that was set under a letter."""
    placements = page.placements
    spaces = np.array([text.isspace() for text in texts], bool)[placements.glyph]
    gaps: Mask = (placements.breaks == Break.SPACE) & ~spaces
    gaps[1:] &= ~spaces[:-1]
    draws_spaces = spaces.sum() > DRAWN_SPACES * gaps.sum()
    width = placements.gap.copy()
    after_mark = placements.advance[:-1] == 0
    width[1:][after_mark] += placements.gap[:-1][after_mark]
    return gaps & (width < (TRACKING if draws_spaces else SPACE_GAP))


def _by_looks(glyph: Glyph, full_width: bool) -> str:
    if not glyph.has_ink():
        return " "
    return "字" if full_width else "x"


def _is_full_width(page: Page, font: Font) -> bool:
    drawn = font_rows(page) == page.fonts.index(font)
    return bool(drawn.any() and np.median(page.placements.advance[drawn]) >= FULL_WIDTH)
