"""Finds what a converter's own OCR made of the pages whose text the PDF does not give."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from unicodedata import category

import numpy as np

from textlayer.model.conversion import Recovery
from textlayer.model.glyphs import Ints

# Thai, Lao, Myanmar and Khmer, then kana and ideographs, with the characters in a usual word.
_UNSPACED = (
    (re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"), 5),
    (re.compile("[\u3040-\u9fff\U00020000-\U0003ffff]"), 2),
)
_JOINTS = re.compile(r"[-‐–—/'’.,:_]")
_ENCLOSING = "\"'“”„‘’«»()[].,;:!?%$€£*_|#।॥،؛؟。，、"


@dataclass(frozen=True)
class Need:
    """The words that a page shows and does not say rightly, and those found already."""

    shown: int
    found: float


@dataclass(frozen=True)
class OutputLines:
    """Columns with a row for each line of the output."""

    text: Sequence[str]
    unexplained: Sequence[float]
    """The share of it that is not from the PDF's sound text."""
    page: Ints
    """The index of the page that it is known to be from, or -1."""


def count_words(text: str) -> int:
    unspaced = 0.0
    for script, word_length in _UNSPACED:
        text, characters = script.subn(" ", text)
        unspaced += characters / word_length
    return round(unspaced) + len(text.split())


def well_formed_words(text: str) -> int:
    """Words and numbers, as opposed to the mix of signs and cases that a wrong map gives."""
    tokens = (token.strip(_ENCLOSING) for token in text.split())
    return count_words(" ".join(filter(_is_well_formed, tokens)))


def _is_well_formed(token: str) -> bool:
    if any(script.search(token) for script, _ in _UNSPACED):
        return True
    parts = [part for part in _JOINTS.split(token) if part]
    return bool(parts) and all(map(_is_word_or_number, parts))


def _is_word_or_number(part: str) -> bool:
    one_case = part.isupper() or part[1:] == part[1:].lower()
    return part.isdecimal() or (one_case and all(category(c)[0] in "LM" for c in part))


def find_recoveries(
    needs: Mapping[int, Need], numbers: Sequence[int], lines: OutputLines, partial: bool
) -> dict[int, Recovery]:
    """By page index, as `needs` is.

    A line is placed by the nearest lines before and after it whose page is known. Pages that
    no such line divides are judged together.
    """
    if not needs:
        return {}
    landmarks = np.unique(lines.page[lines.page >= 0])
    runs: dict[int, list[int]] = {}
    for index in sorted(needs):
        place = np.searchsorted(landmarks, [index, index + 1]).sum()
        runs.setdefault(int(place), []).append(index)
    groups = _join_touching(list(runs.values()))
    wanted = [sum(needs[index].shown for index in group) for group in groups]
    found = [sum(needs[index].found for index in group) for group in groups]

    before, after = _last_known(lines.page, 0), _last_known(lines.page[::-1], len(numbers))[::-1]
    firsts = np.searchsorted([group[-1] for group in groups], np.minimum(before, after))
    stops = np.searchsorted([group[0] for group in groups], np.maximum(before, after), "right")
    appended = 0.0
    for row in np.flatnonzero(lines.unexplained).tolist():
        words = lines.unexplained[row] * well_formed_words(lines.text[row])
        if firsts[row] < stops[row]:
            found[firsts[row]] += words
        elif after[row] == len(numbers):
            appended += words

    recoveries = {}
    for group, want, have in zip(groups, wanted, found, strict=True):
        extra = min(appended, max(0.0, want - have))  # some converters put OCR text last
        appended -= extra
        # Pages that were not checked may account for any amount more.
        total = min(want, have + extra) if partial else have + extra
        recovery = Recovery(tuple(numbers[index] for index in group), want, round(total))
        recoveries.update(dict.fromkeys(group, recovery))
    return recoveries


def _join_touching(runs: list[list[int]]) -> list[list[int]]:
    """A live footer does not tell which side of it a page's OCR text is on."""
    joined = [runs[0]]
    for run in runs[1:]:
        if run[0] == joined[-1][-1] + 1:
            joined[-1].extend(run)
        else:
            joined.append(run)
    return joined


def _last_known(pages: Ints, otherwise: int) -> Ints:
    rows = np.maximum.accumulate(np.where(pages >= 0, np.arange(len(pages)), -1))
    return np.where(rows >= 0, pages[rows], otherwise)
