"""Whether a layer's words are like those of any language, going by no dictionary."""

import re
from itertools import pairwise

import numpy as np

from textlayer.evidence.text import words
from textlayer.model.glyphs import Ints
from textlayer.model.page import Page

LONGEST_WORD = 20  # glyphs: more are a line of a script without spaces, where signs touch letters

_MALFORMED = re.compile(
    r"[^\W\d_][\d!\"#$%()*,:;<=>?\[\]“”‘]+[^\W\d_]"  # a digit or a sign between letters
    r"|[{}|\\^~]|^[,.;:)\]]\w"
)


def malformed_share(page: Page, layer: Ints) -> float:
    """The share of the words that are like `noJI` or `ay}`."""
    tokens = _tokens(page, layer)
    return sum(_is_malformed(token) for token in tokens if len(token) <= LONGEST_WORD) / len(tokens)


def _tokens(page: Page, layer: Ints) -> list[str]:
    texts = [page.glyphs[row].text for row in page.placements.glyph[layer].tolist()]
    starts = (np.flatnonzero(words(page).starts[layer][1:]) + 1).tolist()
    return ["".join(texts[start:stop]) for start, stop in pairwise([0, *starts, len(texts)])]


def _is_malformed(token: str) -> bool:
    flips = any(first.islower() and second.isupper() for first, second in pairwise(token))
    return flips or bool(_MALFORMED.search(token))
