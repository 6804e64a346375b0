"""Whether a layer's words are like those of any language, going by no dictionary."""

import re
from itertools import pairwise

import numpy as np

from textlayer.evidence.text import words
from textlayer.model.glyphs import Ints
from textlayer.model.page import Page

# OCR that cannot read leaves a fifth or more of its words malformed, and sound OCR a thirtieth.
MALFORMED = 0.1
# Language repeats itself, and misreadings do not. Runs of this many letters are compared.
RUN = 5
# The share of so many runs that repeat an earlier one, on nineteen sound pages in twenty.
RUNS, USUAL_REPEATS = (100, 800), (0.07, 0.22)

_MALFORMED = re.compile(
    r"[^\W\d_][\d!\"#$%()*,:;<=>?\[\]“”‘]+[^\W\d_]"  # a digit or a sign between letters
    r"|[{}|\\^~]|^[,.;:)\]]\w"
)
# Latin, Greek and Cyrillic. A run of syllables or ideographs is too long to repeat.
_RUNS = re.compile(f"(?=([a-z\u00df-\u052f]{{{RUN}}}))")


def layer_words(page: Page, layer: Ints) -> list[str]:
    texts = [page.glyphs[row].text for row in page.placements.glyph[layer].tolist()]
    starts = (np.flatnonzero(words(page).starts[layer][1:]) + 1).tolist()
    return ["".join(texts[start:stop]) for start, stop in pairwise([0, *starts, len(texts)])]


def nonsense(page: Page, layer: Ints) -> float:
    """From 1 where the words are more malformed, or repeat less, than those of sound OCR."""
    tokens = layer_words(page, layer)
    malformed = sum(map(_is_malformed, tokens)) / max(1, len(tokens))
    return max(malformed / MALFORMED, _novelty(" ".join(tokens)))


def _is_malformed(token: str) -> bool:
    flips = any(first.islower() and second.isupper() for first, second in pairwise(token))
    return flips or bool(_MALFORMED.search(token))


def _novelty(text: str) -> float:
    """The usual repeats over those that the text has."""
    runs = _RUNS.findall(text.lower())[: RUNS[1]]
    if len(runs) < RUNS[0]:
        return 0
    usual = float(np.interp(len(runs), RUNS, USUAL_REPEATS)) * len(runs)
    return usual / (len(runs) - len(set(runs)) + 1)
