"""Weighs wrong glyphs in words, since one wrong letter spoils its whole word."""

from functools import cache
from unicodedata import category

import numpy as np

from textlayer.evidence.characters import initials
from textlayer.evidence.text import word_numbers, words
from textlayer.model.glyphs import REPLACEMENT, Ints, Mask
from textlayer.model.page import Page, once_per_page
from textlayer.model.scripts import UNSPACED_SCRIPTS, script_of

FEWEST_WORDS = 4  # fewer are too few to stand for a page, however short it is


def share_of_words(page: Page, wrong: Mask) -> float:
    """The share of the page's words that hold one of these placements. Numbers are no words."""
    word, lettered = _words(page)
    spoilt = np.zeros(len(lettered), bool)
    spoilt[word[wrong]] = True
    count = int(np.count_nonzero(spoilt))
    return (
        round(count / int(np.count_nonzero(lettered | spoilt)), 4) if count >= FEWEST_WORDS else 0
    )


@once_per_page
def _words(page: Page) -> tuple[Ints, Mask]:
    """Each placement's word, and the words that have a letter."""
    word = word_numbers(page)
    is_letter, weight = np.array([_kind(initial) for initial in initials(page)]).T
    if weight.any():
        passed = np.cumsum(weight[page.placements.glyph])
        passed -= np.append(0, passed[words(page).starts])[word]
        word = np.cumsum(words(page).starts | (np.diff(passed.astype(np.intp), prepend=0) > 0))
    return word, np.bincount(word, is_letter[page.placements.glyph] * words(page).inked) > 0


@cache
def _kind(character: str) -> tuple[bool, float]:
    """Whether it may be a letter, and how much of a word it makes if its script has no spaces."""
    is_letter = category(character)[0] == "L" or character == REPLACEMENT
    length = UNSPACED_SCRIPTS.get(script_of(character))
    return is_letter, 1 / length if length else 0
