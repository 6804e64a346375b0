"""The page numbers printed in the margins, and whether they run in order."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from textlayer.evidence.text import text_pieces, words
from textlayer.model.page import Page

MARGIN = 0.15  # of the page's height, at the top and at the bottom
MIN_NUMBERED_SHARE = 0.5  # under this share of the pages, a series is chance
NEARBY = 3  # pages; one that has strayed further leaves a gap, which is noticed anyway
# Not a part of a date, a decimal or a code, and not the 9 of "3/9".
_NUMBER = re.compile(r"(?<![\w.,:/])(?<!\w-)\d{1,4}(?![\w:]|[.,-]\d)")

Candidates = frozenset[tuple[str, int]]
"""Numbers that could be a page's own, each with the edge that it stands at."""


class Series(NamedTuple):
    numbered: int
    """How many pages have a printed number."""
    breaks: tuple[int, ...]
    """The pages whose number does not follow from the one before."""


def margin_numbers(page: Page) -> Candidates:
    """The numbers on the page's highest and lowest line."""
    inked, y = words(page).inked, page.placements.y
    if not inked.any():
        return frozenset()
    half_line = page.sizes / 2
    lines = {
        "top": (y <= y[inked].min() + half_line) & (y < MARGIN * page.height),
        "bottom": (y >= y[inked].max() - half_line) & (y > (1 - MARGIN) * page.height),
    }
    pieces = text_pieces(page, 0, len(y), page.texts)
    return frozenset(
        (edge, int(number))
        for edge, line in lines.items()
        for number in _NUMBER.findall("".join(pieces[row] for row in np.flatnonzero(line).tolist()))
    )


def printed_series(candidates: Mapping[int, Candidates]) -> Series | None:
    """None if the pages bear no series of numbers."""
    printed: dict[int, tuple[str, int]] = {}
    for page, found in candidates.items():
        support = {candidate: _support(candidates, page, candidate) for candidate in sorted(found)}
        if any(support.values()):
            printed[page] = max(support, key=support.__getitem__)
    if len(printed) < max(2, MIN_NUMBERED_SHARE * len(candidates)):
        return None
    numbers = {page: number for page, (_, number) in printed.items()}
    edge = Counter(edge for edge, _ in printed.values()).most_common(1)[0][0]
    numbers |= _strays(candidates, numbers, edge)
    breaks = (
        page
        for before, page in pairwise(sorted(numbers))
        if numbers[page] - numbers[before] != page - before
    )
    return Series(len(numbers), tuple(breaks))


def _support(candidates: Mapping[int, Candidates], page: int, candidate: tuple[str, int]) -> int:
    """How many of the pages nearby carry the series on."""
    edge, number = candidate
    return sum((edge, number + step) in candidates.get(page + step, ()) for step in (-2, -1, 1, 2))


def _strays(
    candidates: Mapping[int, Candidates], numbers: Mapping[int, int], edge: str
) -> dict[int, int]:
    """Pages out of place: each bears, at the usual edge, a nearby number that the series lacks."""
    taken = set(numbers.values())
    strays = {}
    for page in candidates.keys() - numbers.keys():
        steps = range(-NEARBY, NEARBY + 1)
        around = [numbers[page + step] for step in steps if page + step in numbers]
        fitting = [
            number
            for at, number in candidates[page]
            if at == edge and number not in taken and any(abs(number - n) <= NEARBY for n in around)
        ]
        if len(fitting) == 1:
            strays[page] = fitting[0]
    return strays
