"""Words as they are spelt, with the accents, vowel signs and spaces that bare letters leave out."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from unicodedata import category, decimal, normalize

import numpy as np

from textlayer.comparison.letters import CharacterMap, is_ideograph, without_direction_faults
from textlayer.evidence.encoding.right_to_left import WORD
from textlayer.model.glyphs import Ints

FEWEST_SWAPPED_PAIRS = 5  # fewer may be the cells of a table

_RIGHT_TO_LEFT_WORD = re.compile(WORD)
_LINE_END_HYPHEN = re.compile(r"[-\u00ad\u2010](?<=[^\W\d].)[ \t]*+\n\s*+(?=[^\W\d])")
# Thai, Lao, Tibetan, Myanmar and Khmer have no spaces, so a letter and its marks stand for a word.
_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff]")
_OPTIONAL_MARK = re.compile("[\u0591-\u05c7\u064b-\u065f\u0670ـ]")  # Hebrew and Arabic vowels


def without_hyphenation(text: str) -> str:
    return _LINE_END_HYPHEN.sub("", text).replace("\ufffe", "")  # PDFium's sign for such a hyphen


def spelled_words(text: str) -> list[str]:
    """In lower case. Punctuation parts words, and is left out."""
    return _spelled(text).split()


def letters_in_other_words(lines: Sequence[str], texts: Iterable[str]) -> Ints:
    """For each line, the letters of its words that none of the texts has. Numbers are no words."""
    known: set[str] = set()
    for text in filter(None, texts):
        known.update(spelled_words(text))
    others = (
        sum(len(word) for word in words if word not in known and not word.isdecimal())
        for words in map(spelled_words, lines)
    )
    return np.fromiter(others, np.intp, len(lines))


def word_pairs(text: str) -> set[tuple[str, str]]:
    """The right-to-left words that follow each other."""
    if not _RIGHT_TO_LEFT_WORD.search(text):
        return set()
    lines = (_RIGHT_TO_LEFT_WORD.findall(_spelled(line)) for line in text.split("\n"))
    return {pair for words in lines for pair in pairwise(words)}


def has_reversed_order(text: str, output_pairs: set[tuple[str, str]]) -> bool:
    """Whether the output gives the words of right-to-left lines from last to first."""
    ours = word_pairs(text)
    swapped = sum(pair[::-1] in output_pairs for pair in ours - output_pairs)
    return swapped >= max(FEWEST_SWAPPED_PAIRS, len(ours) / 2)


def _spelled(text: str) -> str:
    return without_direction_faults(normalize("NFKC", text).translate(_SPELLED))


def _spelling(character: str) -> str:
    kind = category(character)
    if kind == "Cf" or _OPTIONAL_MARK.match(character):
        return ""
    if kind == "Nd":
        return str(decimal(character))
    if kind[0] not in "LM" or kind == "Lm":
        return " "
    if is_ideograph(character):
        return f" {character} "
    starts_word = kind[0] == "L" and _UNSPACED.match(character)
    return f" {character}" if starts_word else character.casefold()


_SPELLED = CharacterMap(_spelling)
