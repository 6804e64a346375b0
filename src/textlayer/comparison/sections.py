"""Compares some pages with the section of an output that is theirs: one page, or all of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from textlayer.comparison.artefacts import with_names_replaced
from textlayer.comparison.letters import Letters, as_letters, sums_up_to
from textlayer.comparison.matching import Match, match
from textlayer.comparison.numbers import compare_numbers
from textlayer.comparison.words import letters_in_other_words, spelled_words, without_hyphenation
from textlayer.comparison.wrong_text import passed_through
from textlayer.evidence.excerpts import SAMPLE_GLYPHS
from textlayer.model.conversion import SOFT_BREAK, ExpectedText, PageConversion
from textlayer.model.glyphs import Ints, Mask

# Another document shares this one's common words, but hardly a phrase, and has much else.
UNRELATED_PHRASES = 0.1
UNRELATED_USED = 0.5
UNRELATED_LETTERS = 200  # with fewer, there is too little to tell
MOSTLY = 0.5
FEWEST_LETTERS = 100  # a page with fewer is weighed as this many, so that one heading fails none
TELLING_WORD = 3  # letters; shorter words read backwards by chance
# A converter may put a whole document on one line, and a line must not span pages.
_SHORT_LINE = re.compile(r"[^\n]{1,200}(?!\S)|[^\n]{1,200}")


class Part(IntEnum):
    """The parts that each page is matched as."""

    TRUSTED = 0
    OPTIONAL = 1
    HIDDEN = 2
    SUSPECT = 3


@dataclass(frozen=True, slots=True)
class ExtraLine:
    """A line of the output that the pages' text does not wholly account for."""

    text: str
    letters: int
    """Those that are not accounted for."""
    share: float
    first_page: int
    last_page: int
    """The indices of the pages that it may belong to. Past the last page, if it ends the output."""
    repeats_page: bool


@dataclass(frozen=True)
class Section:
    pages: list[PageConversion]
    suspect_reached: list[float]
    """For each page, the share of its suspect text that is in the output."""
    extra_lines: list[ExtraLine]
    located: list[int]
    """The indices of the pages whose place in the output is known."""
    unrelated: bool = False


def compare_section(
    expected: Sequence[ExpectedText], output: str, offset: int = 0, shared: int = 0
) -> Section:
    """`offset` is the first page's index. `shared` counts letters taken off both sides before."""
    required = np.arange(len(expected) * len(Part)) % len(Part) == Part.TRUSTED
    numbers = compare_numbers(list(_parts(expected)), required.tolist(), _prepared(output))
    theirs = as_letters(_SHORT_LINE.findall(_prepared(output)) or [""])
    part_lines = [part.split("\n") for part in _parts(expected)]
    ours = as_letters(list(chain.from_iterable(part_lines)))
    last_lines = np.cumsum(list(map(len, part_lines))) - 1
    stops = ours.line_stops[last_lines]
    matched = match(ours, stops, required, theirs)

    unrelated = not shared and _is_unrelated(expected, matched)
    sizes = np.diff(stops, prepend=0).reshape(-1, len(Part))
    found = matched.in_phrase if unrelated else matched.reached
    reached = sums_up_to(stops, found).reshape(-1, len(Part))
    shares = reached / np.maximum(1, sizes)
    anchored, first, last = _places(theirs, matched, len(expected))
    unused = theirs.per_line(~matched.used)
    others = letters_in_other_words(theirs.lines, _spellings(part_lines))
    broken, broken_samples = _broken_words(theirs, unused, others, first, len(expected), shared)
    lost_samples = _lost_samples(ours, last_lines, matched.reached)
    longest = _longest_losses(matched.reached, stops)
    backwards = _backwards(ours, last_lines, matched.reached, theirs, unused)
    passed = passed_through(expected, shares[:, Part.SUSPECT] > MOSTLY, theirs.lines)
    pages = [
        PageConversion(
            number=page.number,
            expected=page,
            trusted=shared + int(sizes[index, Part.TRUSTED]),
            reached=shared + int(reached[index, Part.TRUSTED]),
            lost_sample=lost_samples.get(part := index * len(Part) + Part.TRUSTED),
            longest_loss=int(longest[part]),
            backwards=bool(backwards[part]),
            numbers=numbers.get(part),
            broken_share=round(float(broken[index]), 4),
            broken_sample=broken_samples.get(index),
            has_hidden_text=bool(shares[index, Part.HIDDEN] > MOSTLY),
            passed_through=passed[index],
        )
        for index, page in enumerate(expected)
    ]
    unrelated &= not backwards.any()  # it is this PDF's text after all
    letters = theirs.per_line()
    extra_lines = [
        ExtraLine(
            theirs.lines[row],
            int(unused[row]),
            float(unused[row] / letters[row]),
            offset + int(first[row]),
            offset + int(last[row]),
            bool(anchored[row] >= 0),
        )
        for row in np.flatnonzero(unused).tolist()
    ]
    located = (offset + np.unique(anchored[anchored >= 0])).tolist()
    return Section(pages, shares[:, Part.SUSPECT].tolist(), extra_lines, located, unrelated)


def _parts(expected: Sequence[ExpectedText]) -> Iterator[str]:
    for page in expected:
        yield from map(_prepared, (page.trusted, page.optional, page.hidden, page.suspect))


def _prepared(text: str) -> str:
    return text and without_hyphenation(with_names_replaced(text))


def _spellings(part_lines: Sequence[list[str]]) -> Iterator[str]:
    for lines in part_lines:
        yield (text := "\n".join(lines))
        if SOFT_BREAK in text:
            yield text.replace(SOFT_BREAK, " ")


def _is_unrelated(expected: Sequence[ExpectedText], matched: Match) -> bool:
    source, output = len(matched.reached), len(matched.used)
    # What is not from the PDF's text may be from OCR, or may describe its pictures.
    few = source < UNRELATED_LETTERS
    if any(page.wrong or page.unsaid or (page.has_pictures and few) for page in expected):
        return False
    return bool(
        output >= UNRELATED_LETTERS
        and np.count_nonzero(matched.in_phrase) <= UNRELATED_PHRASES * min(source, output)
        and np.count_nonzero(matched.used) < UNRELATED_USED * output
    )


def _places(output: Letters, matched: Match, pages: int) -> tuple[Ints, Ints, Ints]:
    """For each line: its page, or -1 if no phrase tells, and the first and last it may be from."""
    page = np.full(len(output.lines), -1, np.intp)
    page[output.lines_of(matched.anchors)] = matched.anchor_parts // len(Part)
    before, after = _last_known(page, 0), _last_known(page[::-1], pages)[::-1]
    return page, np.minimum(before, after), np.maximum(before, after)


def _last_known(pages: Ints, otherwise: int) -> Ints:
    rows = np.maximum.accumulate(np.where(pages >= 0, np.arange(len(pages)), -1))
    return np.where(rows >= 0, pages[rows], otherwise)


def _broken_words(
    output: Letters, unused: Ints, others: Ints, page: Ints, pages: int, shared: int
) -> tuple[NDArray[np.float64], dict[int, str]]:
    """By page: the share of the letters found that are in words which the PDF does not have."""
    used = output.per_line() - unused
    broken = np.clip(others - unused, 0, used)
    totals = np.maximum(FEWEST_LETTERS, shared + np.bincount(page, used, pages))
    return np.bincount(page, broken, pages) / totals, _worst_lines(output, broken, page)


def _lost_samples(source: Letters, last_lines: Ints, reached: Mask) -> dict[int, str]:
    part = np.searchsorted(last_lines, np.arange(len(source.lines)))
    return _worst_lines(source, source.per_line(~reached), part)


def _worst_lines(text: Letters, amount: Ints, group: Ints) -> dict[int, str]:
    """The start of the line with the greatest amount, for each group that has any."""
    rows = np.flatnonzero(amount)
    rows = rows[np.argsort(amount[rows], kind="stable")]
    worst = dict(zip(group[rows].tolist(), rows.tolist(), strict=True))
    return {key: sample_of(text.lines[row]) for key, row in worst.items()}


def sample_of(line: str) -> str:
    return " ".join(line.replace(SOFT_BREAK, "").split())[:SAMPLE_GLYPHS]


def _longest_losses(reached: Mask, stops: Ints) -> Ints:
    """For each part, the most letters in a row that were not reached."""
    edges = np.flatnonzero(np.diff(reached, prepend=True, append=True))
    edges = np.union1d(edges, stops)
    starts, lengths = edges[:-1], np.diff(edges)
    lost = ~reached[starts]
    longest = np.zeros(len(stops), np.intp)
    np.maximum.at(longest, np.searchsorted(stops, starts[lost], side="right"), lengths[lost])
    return longest


def _backwards(
    source: Letters, last_lines: Ints, reached: Mask, output: Letters, unused: Ints
) -> Mask:
    """For each part, whether the output has most words of its lost lines, spelt backwards."""
    extra = np.flatnonzero(unused >= TELLING_WORD).tolist()
    turned = {word for row in extra for word in spelled_words(output.lines[row][::-1])}
    balance = np.zeros(len(last_lines), np.intp)
    lost = np.flatnonzero(source.per_line(~reached) > MOSTLY * source.per_line())
    for row, part in zip(lost.tolist(), last_lines.searchsorted(lost).tolist(), strict=True):
        words = (word for word in spelled_words(source.lines[row]) if len(word) >= TELLING_WORD)
        balance[part] += sum(2 * (w in turned) - 1 for w in words)
    return balance > 0
