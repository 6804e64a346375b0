"""Finds what a converter's own OCR made of the pages whose text the PDF does not give."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from unicodedata import category

from textlayer.comparison.sections import MOSTLY, ExtraLine
from textlayer.model.conversion import Recovery
from textlayer.model.scripts import UNSPACED_SCRIPTS

# Thai, Lao, Myanmar and Khmer, then kana and ideographs, with the characters in a usual word.
_UNSPACED = (
    (re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"), UNSPACED_SCRIPTS["THAI"]),
    (re.compile("[\u3040-\u9fff\U00020000-\U0003ffff]"), UNSPACED_SCRIPTS["CJK"]),
)
# A model that refuses or loops writes a few sentences, again and again, and little else.
FILLER_TIMES = 3
FILLER_WORDS = 80
FILLER_SHARE = 0.7
_SENTENCE_END = re.compile(r"[.!?。।؟\]]+\s*")
_PAGE_NUMBER = re.compile(r"(?<![\d.,])\d{1,3}(?![.,]?\d)")
_JOINTS = re.compile(r"[-‐–—/'’.,:_]")
_ENCLOSING = "\"'“”„‘’«»()[].,;:!?%$€£*_|#।॥،؛؟。，、"


@dataclass(frozen=True)
class Need:
    """The words that a page shows and does not say rightly, and those found already."""

    shown: int
    found: float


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
    needs: Mapping[int, Need],
    numbers: Sequence[int],
    lines: Sequence[ExtraLine],
    located: Sequence[int] | None,
    partial: bool,
) -> dict[int, Recovery]:
    """By page index, as `needs` is. `located` is None where the output has page breaks.

    Pages that no located page divides are judged together.
    """
    if not needs:
        return {}
    groups = [[index] for index in sorted(needs)] if located is None else _runs(needs, located)
    wanted = [sum(needs[index].shown for index in group) for group in groups]
    found = [sum(needs[index].found for index in group) for group in groups]
    starts, ends = [group[0] for group in groups], [group[-1] for group in groups]
    appended = 0.0
    for line, text in zip(lines, _without_filler(lines, needs), strict=True):
        words = line.share * well_formed_words(text)
        group = bisect_left(ends, line.first_page)
        if group < bisect_right(starts, line.last_page):
            found[group] += words
        elif line.last_page == len(numbers):
            appended += words

    recoveries = {}
    for pages, want, have in zip(groups, wanted, found, strict=True):
        extra = min(appended, max(0.0, want - have))  # some converters put OCR text last
        appended -= extra
        # Pages that were not checked may account for any amount more.
        total = min(want, have + extra) if partial else have + extra
        recovery = Recovery(tuple(numbers[index] for index in pages), want, round(total))
        recoveries.update(dict.fromkeys(pages, recovery))
    return recoveries


def _runs(needs: Mapping[int, Need], located: Sequence[int]) -> list[list[int]]:
    """Neighbours stay together: a live footer does not tell which side of it OCR text is on."""
    runs: list[list[int]] = []
    for index in sorted(needs):
        last = runs[-1][-1] if runs else None
        if last is None or (
            index > last + 1 and bisect_left(located, last) < bisect_right(located, index)
        ):
            runs.append([])
        runs[-1].append(index)
    return runs


def _without_filler(lines: Sequence[ExtraLine], needs: Mapping[int, Need]) -> list[str]:
    """The lines' texts, or none if they are a few sentences over and over, as in a refusal.

    Pages with the same estimate may be copies of one page, and so may rightly read the same.
    """
    texts = [line.text if line.share > MOSTLY else "" for line in lines]
    sentences = Counter(_SENTENCE_END.split(_PAGE_NUMBER.sub("", " ".join(texts))))
    (_, copies), *_ = Counter(need.shown for need in needs.values()).most_common(1)
    repeated = {
        sentence: times
        for sentence, times in sentences.items()
        if times >= max(FILLER_TIMES, copies + 1)
    }
    length = sum(len(sentence) * times for sentence, times in sentences.items())
    is_filler = (
        sum(len(sentence) * times for sentence, times in repeated.items()) > FILLER_SHARE * length
        and 0 < well_formed_words(" ".join(repeated)) <= FILLER_WORDS
    )
    return [
        "" if is_filler and text else line.text for line, text in zip(lines, texts, strict=True)
    ]
