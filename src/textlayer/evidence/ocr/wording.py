"""Whether a layer's words are like those of any language, going by no dictionary."""

import re
from itertools import pairwise
from unicodedata import normalize

import numpy as np

from textlayer.evidence.text import words
from textlayer.model.glyphs import Ints
from textlayer.model.page import Page

LONGEST_WORD = 20  # glyphs: more are a line of a script without spaces, where signs touch letters

# For each script, letters that all of its larger languages use often, without their accents.
COMMON_LETTERS = (
    "aeilnorst",
    "аеолнрст",
    "αεηικμνοπρστυ",
    "יוהלמרת",
    "المنور",
    "करतनसा",
    "কতনা",
    "கதபம",
    "აეირს",
)
# Words are told apart, since a table repeats a few. With so many of a script's common letters in
# them for each that it has, none is absent by chance.
USES_PER_LETTER = 24

_MALFORMED = re.compile(
    r"[^\W\d_][\d!\"#$%()*,:;<=>?\[\]“”‘]+[^\W\d_]"  # a digit or a sign between letters
    r"|[{}|\\^~]|^[,.;:)\]]\w"
)


def malformed_share(page: Page, layer: Ints) -> float:
    """The share of the words that are like `noJI` or `ay}`."""
    tokens = _tokens(page, layer)
    return sum(_is_malformed(token) for token in tokens if len(token) <= LONGEST_WORD) / len(tokens)


def lacks_a_common_letter(page: Page, layer: Ints) -> bool:
    """A letter that is always read as another leaves words that still fit their picture."""
    spelt = (re.sub(r"\d", "", token) for token in _tokens(page, layer))
    return _lacks_one(normalize("NFKD", " ".join(set(spelt))).lower())


def _lacks_one(text: str) -> bool:
    uses = ([text.count(letter) for letter in letters] for letters in COMMON_LETTERS)
    return any(0 in counts and sum(counts) >= USES_PER_LETTER * len(counts) for counts in uses)


def _tokens(page: Page, layer: Ints) -> list[str]:
    texts = [page.glyphs[row].text for row in page.placements.glyph[layer].tolist()]
    starts = (np.flatnonzero(words(page).starts[layer][1:]) + 1).tolist()
    return ["".join(texts[start:stop]) for start, stop in pairwise([0, *starts, len(texts)])]


def _is_malformed(token: str) -> bool:
    flips = any(first.islower() and second.isupper() for first, second in pairwise(token))
    return flips or bool(_MALFORMED.search(token))
