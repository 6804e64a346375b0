"""Holds the spaces that a page says against the gaps that it shows."""

from functools import lru_cache
from unicodedata import bidirectional

import numpy as np

from textlayer.evidence.characters import (
    cased_letters,
    code_points,
    font_rows,
    lower_case,
    mask_of,
    unless_empty,
    uses,
)
from textlayer.evidence.extracted import extracted_text
from textlayer.evidence.text import glyph_count, words
from textlayer.model.glyphs import SPACE_GAP, Break, Floats, Ints, Mask, Paint
from textlayer.model.page import Page, once_per_page
from textlayer.model.scripts import UNSPACED_SCRIPTS, script_of

LONG_TOKEN = 20  # glyphs; few words are longer
TIGHT_GAP = 0.035  # ems; kerning rarely opens a pair of small letters further
MIN_TIGHT_GAPS = 3
JITTERS = 2  # letters that are set on a screen's pixels stray this far, in their usual errors
LIKE_GAPS = 0.02  # ems; the spaces of one line are equal, but for kerning
WORD_LENGTHS = (2.5, 10)  # the mean over a phrase; tracking opens a gap after every letter
MIN_LOWER_CASE = 0.8  # of a token; less, and it is an address, a code or a leader
# An OCR layer is stretched over its words, so it shows no gaps. Length alone must tell there.
LONG_OCR_TOKEN = 32
MIN_OCR_LOWER_CASE = 0.92

SPACED_LETTERS = 4  # one-letter tokens in a row; "y a" and "и в" are still prose
ALPHABET_STEP = 2  # code points; capitals and small letters may take turns
STEP_BACK = -0.12  # ems; further than kerning goes
MAX_UNSEEN_SPACES = 3  # in a row: one for each letter of a ligature
CLOSED_GAP = 0.07  # ems; a reader sees no space in less

# MuPDF puts no space in a gap after a letter from here on (`may_add_space` in stext-device.c).
_FIRST_UNSPACED = "\u0700"
# Between these lie punctuation and Latin ligatures, which nearly every page has.
_UNSPACED_BLOCKS = ((_FIRST_UNSPACED, "\u1fff"), ("\u2100", "\ud7a3"), ("\ufb1d", "\ufefc"))


@once_per_page
def tokens(page: Page) -> tuple[Ints, Ints]:
    """Where each token starts, and how many placements there are before the next."""
    starts = words(page).starts.nonzero()[0]
    lengths = np.empty_like(starts)
    lengths[:-1], lengths[-1:] = starts[1:], len(page.placements)
    return starts, lengths - starts


@once_per_page
def steps_back(page: Page) -> Ints:
    """The placements that begin well before the end of the previous one, on its line."""
    placements = page.placements
    back: Mask = (placements.gap < STEP_BACK) & (placements.breaks == 0)
    return back.nonzero()[0]


def run_together(page: Page) -> Mask | None:
    """Tokens that are several words to a reader."""
    starts, lengths = tokens(page)
    long = (lengths >= LONG_TOKEN).nonzero()[0]
    if not len(long):
        return None
    placements = page.placements
    tight = (placements.gap > TIGHT_GAP).tobytes()
    in_ocr = page.runs.paint == Paint.INVISIBLE
    found: list[int] = []
    for start, length in zip(starts[long].tolist(), lengths[long].tolist(), strict=True):
        token = slice(start, start + length)
        shown = tight.count(1, start + 1, token.stop) >= MIN_TIGHT_GAPS
        if shown and not _is_code(page, token) and _has_word_gaps(placements.gap[token][1:]):
            least_lower_case = MIN_LOWER_CASE
        elif length >= LONG_OCR_TOKEN and in_ocr[placements.run[start]]:
            least_lower_case = MIN_OCR_LOWER_CASE
        else:
            continue
        if (lower_case(page)[token] & words(page).inked[token]).mean() >= least_lower_case:
            found += range(start, token.stop)
    return (
        unless_empty(mask_of(page, found) & words(page).inked & placements.said) if found else None
    )


def dropped_spaces(page: Page) -> Mask | None:
    """Letters after a gap that MuPDF gives no space for, as it does after any Korean syllable."""
    if not any(uses(page, *block) for block in _UNSPACED_BLOCKS):
        return None
    placements, inked = page.placements, words(page).inked
    unspaced = np.fromiter(map(_takes_no_space, page.texts), bool)
    if not unspaced.any():
        return None
    spaced = np.fromiter(map(_is_spaced, page.texts), bool)
    gaps = placements.breaks == Break.SPACE
    rows = np.flatnonzero(gaps[1:] & inked[1:] & inked[:-1] & unspaced[placements.glyph[:-1]]) + 1
    # A gap after every letter is spacing for effect, and one before a mark is only its position.
    rows = rows[~gaps[rows - 1] & spaced[placements.glyph[rows]] & (placements.advance[rows] > 0)]
    # A mark that is drawn back over its letter leaves the pen short of that letter's end.
    behind = np.minimum(placements.gap[rows - 1] + placements.advance[rows - 1], 0)
    rows = rows[placements.gap[rows] + behind > SPACE_GAP]
    if not len(rows):
        return None
    texts, given = page.texts, extracted_text(page)
    pairs = zip(placements.glyph[rows - 1].tolist(), placements.glyph[rows].tolist(), strict=True)
    rows = rows[[_closed_up(texts[before], texts[after]) in given for before, after in pairs]]
    return mask_of(page, rows) if len(rows) else None


def _closed_up(left: str, right: str) -> str:
    return right + left if bidirectional(left[-1]) in ("R", "AL") else left + right


@lru_cache(maxsize=1 << 14)
def _is_spaced(text: str) -> bool:
    """Whether it ends in a letter of a script that puts spaces between its words."""
    return script_of(text[-1:] or " ") not in ("", *UNSPACED_SCRIPTS)


@lru_cache(maxsize=1 << 14)
def _takes_no_space(text: str) -> bool:
    """Whether MuPDF puts no space after it, though its script needs one."""
    return text[-1:] >= _FIRST_UNSPACED and _is_spaced(text)


def _is_code(page: Page, token: slice) -> bool:
    """TeX opens small gaps at a URL's punctuation, and in a listing, to keep its columns."""
    letters = cased_letters(page)[token]
    between_letters = (page.placements.gap[token][1:] > TIGHT_GAP) & letters[1:] & letters[:-1]
    slashes = np.count_nonzero(code_points(page)[page.placements.glyph[token]] == ord("/"))
    is_address = slashes > 1 or not between_letters.any()
    return bool(is_address or np.ptp(page.placements.advance[token]) < LIKE_GAPS)


def _has_word_gaps(gaps: Floats) -> bool:
    """Whether like gaps recur at the length of a word. Rounded positions give unlike ones."""
    ranked = np.sort(gaps)
    usual = ranked[len(ranked) // 2]
    jitter = np.sort(np.abs(gaps - usual))[len(gaps) // 2]
    tight = ranked[ranked > TIGHT_GAP + max(0, usual) + JITTERS * jitter]
    if len(tight) < MIN_TIGHT_GAPS or np.count_nonzero(gaps < -TIGHT_GAP) >= len(tight):
        return False
    alike = np.count_nonzero(np.abs(tight - tight[len(tight) // 2]) < LIKE_GAPS)
    return bool(alike >= MIN_TIGHT_GAPS and WORD_LENGTHS[0] <= len(gaps) / alike <= WORD_LENGTHS[1])


def spaced_letters(page: Page, least_share: float) -> Mask | None:
    """Words that copy one letter at a time. None unless they could fill that share of the page."""
    starts, lengths = tokens(page)
    # A lone letter takes two placements at most, with its space.
    short_runs = (lengths <= 2).tobytes().count(b"\1" * SPACED_LETTERS)
    if short_runs * 2 * SPACED_LETTERS <= least_share * glyph_count(page):
        return None
    placements = page.placements
    single = np.add.reduceat(words(page).inked, starts, dtype=np.intp) == 1
    single &= cased_letters(page)[starts]
    # A row of a table, or a formula's change of font, ends the word.
    fresh = (placements.breaks[starts] >= Break.LINE) | ~single
    fresh[1:] |= ~single[:-1] | (np.diff(font_rows(page)[starts]) != 0)
    stretch = np.cumsum(fresh)
    # One letter over and over is a map's line of symbols, and an alphabet is no word either.
    steps = np.diff(code_points(page)[placements.glyph[starts]].astype(np.intp), prepend=0)
    listed = np.bincount(stretch, ~fresh & (steps >= 0) & (steps <= ALPHABET_STEP))
    letters = np.bincount(stretch)
    spelled = (letters >= SPACED_LETTERS) & (2 * listed < letters)
    return mask_of(page, starts[single & spelled[stretch]])


def unseen_spaces(page: Page) -> list[int]:
    """The space glyphs inside a word, where no gap is left to see."""
    back = steps_back(page)
    if not len(back):
        return []
    placements, inked = page.placements, words(page).inked
    found = set()
    for row in back[~(inked[back] & inked[back - 1])].tolist():
        first = last = row if not inked[row] else row - 1
        while first > max(1, row - MAX_UNSEEN_SPACES) and not inked[first - 1]:
            first -= 1
        while last < min(len(inked) - 1, row + MAX_UNSEEN_SPACES) and not inked[last + 1]:
            last += 1
        if (
            0 < first <= last < len(inked) - 1
            and placements.said[first : last + 1].all()
            and lower_case(page)[last + 1]
            and page.glyphs[placements.glyph[first - 1]].text.isalpha()
            and page.runs.paint[placements.run[row]]  # an OCR layer's word boxes may touch
        ):
            seen = (
                placements.gap[first : last + 2].sum() + placements.advance[first : last + 1].sum()
            )
            if abs(seen) < CLOSED_GAP:
                found.add(last)
    return sorted(found)


def misjudged_gaps(page: Page) -> list[int]:
    """Letters that MuPDF parts from their word, though they stand next to it."""
    placements = page.placements
    ems = [abs(font.em) for font in page.fonts]
    if max(ems, default=1) > 1:
        # It takes a Type 3 font's unit for the em, however small that is.
        parted = placements.gap * np.array(ems)[font_rows(page)] > SPACE_GAP
    elif len(steps_back(page)) > SPACED_LETTERS and page.runs.vertical.any():
        # A font for columns, set in rows: each letter starts a new column.
        parted = page.runs.vertical[placements.run] & (
            placements.gap < STEP_BACK - placements.advance / 2
        )
    else:
        return []
    parted &= (placements.breaks == Break.NONE) & lower_case(page)
    return list((np.flatnonzero(parted[1:] & cased_letters(page)[:-1]) + 1).tolist())
