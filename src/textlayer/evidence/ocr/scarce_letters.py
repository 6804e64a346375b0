"""Finds a letter that is always misread alike, so that the picture's repeats all agree.

The layer then lacks that letter. So may its language, but only a misread word fits the picture
better once the letter is put back.
"""

from collections import Counter

import numpy as np

from textlayer.evidence.ocr.comparison import Comparison
from textlayer.evidence.ocr.matching import cut_words, draw_words, likeness
from textlayer.model.glyphs import Ints

# For each script, letters that its larger languages use often. The Indic scripts from Devanagari
# to Malayalam have theirs at the same places in their blocks.
COMMON_LETTERS = (
    "aeilnorst",
    "AEILNORST",
    "аеиолнрст",
    "αεηικνορστ",
    "աեիկնոր",
    "აეილმრს",
    "יוהלמרתבאש",
    "المنوربت",
    "านรอกงม",
    *("".join(chr(ord(letter) + block) for letter in "कतनरलमय") for block in range(0, 0x480, 0x80)),
)
# A letter is scarce under this share of the common letters' mean count, from the second mean.
SCARCE, LEAST_MEAN = 0.15, 12
MOST_TRIED = 3  # letters
# A word fits better by this much with the right letter. A few of a sound layer's do so by chance,
# but under this share, and under this number, for one and the same misreading.
GAIN, ONE_MISREADING, FEWEST_WORDS = 0.015, 0.11, 3


def misread_alike(comparison: Comparison) -> tuple[Ints, ...]:
    """The placements of each sampled word that has lost a scarce letter."""
    for letter in _scarce_letters(comparison):
        better = _better_with(comparison, letter)
        sample, by_letter = comparison.sample, Counter(said for _, said in better)
        if max(by_letter.values(), default=0) >= max(FEWEST_WORDS, ONE_MISREADING * len(sample)):
            return tuple(sample.rows[word] for word in sorted({word for word, _ in better}))
    return ()


def _scarce_letters(comparison: Comparison) -> list[str]:
    page = comparison.page
    counts: Counter[str] = Counter()
    uses = np.bincount(page.placements.glyph[comparison.layer]).tolist()
    for text, count in zip(page.texts, uses, strict=False):
        for letter in text:
            counts[letter] += count
    common = max(COMMON_LETTERS, key=lambda letters: sum(counts[letter] for letter in letters))
    mean = sum(counts[letter] for letter in common) / len(common)
    scarce = [letter for letter in common if counts[letter] < SCARCE * mean]
    return sorted(scarce, key=counts.__getitem__)[:MOST_TRIED] if mean >= LEAST_MEAN else []


def _better_with(comparison: Comparison, letter: str) -> set[tuple[int, str]]:
    """The sampled words that fit better with this letter, each with the one that it replaces."""
    sample, raster, _ = comparison.view
    trials = [
        (word, said, text[:at] + letter + text[at + 1 :])
        for word, text in enumerate(sample.texts)
        for at, said in enumerate(text)
        if said.isalnum() and said != letter
    ]
    if not trials:
        return set()
    words, seen = [word for word, _, _ in trials], cut_words(sample, raster)
    respelt = draw_words(comparison.page, [text for _, _, text in trials], comparison.faces[:1])
    gains = likeness(respelt, seen[words]) - likeness(comparison.drawn[:1], seen)[words]
    return {trial[:2] for trial, gain in zip(trials, gains.tolist(), strict=True) if gain > GAIN}
