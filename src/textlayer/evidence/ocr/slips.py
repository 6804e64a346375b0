"""Finds misread letters in words that still match the picture as a whole.

A page repeats its words. One that occurs once, a letter away from a repeated one, may be a slip:
`tbe` beside `the`. Both are drawn, and the picture says which of them it holds.
"""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from textlayer.evidence.ink.look import Look
from textlayer.evidence.ocr.matching import FACES, cut_words, draw_words, likeness
from textlayer.evidence.ocr.placing import skewed_like
from textlayer.evidence.ocr.sample import take_sample
from textlayer.evidence.ocr.wording import layer_words
from textlayer.evidence.text import words
from textlayer.model.glyphs import Ints
from textlayer.model.ocr import Fit, Reading
from textlayer.model.page import Page

SHORTEST_WORD, LONGEST_WORD = 3, 30
LONG_WORD = 6  # two words this long are seldom a letter apart, even if neither is repeated
# Of the words that have a like. Sound prose stays under this, and a twentieth of the letters wrong
# gives about 0.15.
NOTICEABLE = 0.1
# Fewer than the first are chance, and the second is enough to tell a share to a tenth.
FEWEST_SLIPS, MOST_COMPARED = 6, 24
# The share of comparisons that the other word must win. In a sound layer it wins about a tenth.
CONFIRMED = 0.6


def misreading(page: Page, layer: Ints, look: Look) -> Reading | None:
    tokens = layer_words(page, layer)
    counts = Counter(token for token in tokens if _is_word(token))
    meant = _slips(counts)
    share = len(meant) / max(1, len(meant) + sum(count for count in counts.values() if count > 1))
    if len(meant) < FEWEST_SLIPS or share < NOTICEABLE:
        return None

    chosen = [nth for nth, token in enumerate(tokens) if token in meant][:MOST_COMPARED]
    rows = layer[np.isin(np.append(0, words(page).starts[layer][1:].cumsum()), chosen)]
    sample = skewed_like(take_sample(page, rows, len(rows)), look)
    sample = sample[np.array([text in meant for text in sample.texts])]
    if len(sample) < FEWEST_SLIPS:
        return None
    seen = cut_words(sample, look.raster)
    others = replace(sample, texts=[meant[text] for text in sample.texts])
    as_said, as_meant = (likeness(draw_words(page, s, FACES), seen) for s in (sample, others))
    misread = as_meant > as_said
    if misread.mean() < CONFIRMED:
        return None
    return Reading(Fit.MISREAD, share, tuple(sample[misread].rows))


def _is_word(token: str) -> bool:
    mostly_letters = 2 * sum(map(str.isalpha, token)) > len(token)
    return mostly_letters and SHORTEST_WORD <= len(token) <= LONGEST_WORD


def _slips(counts: Counter[str]) -> dict[str, str]:
    """Each word that may be a slip, and for which. A last letter may be an ending, or a stop."""
    alike = defaultdict(list)
    for word in counts:
        for nth in range(len(word) - 1):
            alike[word[:nth], word[nth + 1 :]].append(word)
    meant: dict[str, str] = {}
    for group in alike.values():
        if len(group) > 1:
            usual = max(group, key=counts.__getitem__)
            if counts[usual] > 1 or len(usual) >= LONG_WORD:
                meant |= {w: usual for w in group if counts[w] == 1 and w.lower() != usual.lower()}
    return meant
