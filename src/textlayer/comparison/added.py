"""Finds the passages of an output that neither the pages' text nor their pictures account for."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from textlayer.comparison.numbers import is_amount, numbers_in
from textlayer.comparison.sections import MOSTLY, ExtraLine, sample_of
from textlayer.model.conversion import PageConversion, Passage

# For each word that a picture is estimated to hold. It is generous, since OCR reads labels too.
LETTERS_PER_PICTURED_WORD = 10


def find_added(
    pages: Sequence[PageConversion], lines: Sequence[ExtraLine]
) -> dict[int, tuple[Passage, bool]]:
    """By page index: the added text, and whether it mostly repeats the page."""
    room = np.array([_room(page) for page in pages])
    by_page: defaultdict[int, list[ExtraLine]] = defaultdict(list)
    excess: defaultdict[int, int] = defaultdict(int)
    passages = (line for line in lines if line.share > MOSTLY)
    for (first, last), group in groupby(passages, lambda line: (line.first_page, line.last_page)):
        passage = list(group)
        letters = sum(line.letters for line in passage)
        # Some converters put the text of all pictures last.
        usable = room if last == len(pages) else room[first : last + 1]
        taken = np.diff(np.minimum(usable.cumsum(), letters), prepend=0)
        usable -= taken
        if left := letters - int(taken.sum()):
            by_page[first] += passage
            excess[first] += left
    return {
        index: (
            Passage(
                excess[index],
                sample_of(max(added, key=lambda line: line.letters).text),
                _new_amounts(added, pages[index : index + 2]),  # lines lie between two pages
            ),
            sum(line.letters if line.repeats_page else -line.letters for line in added) > 0,
        )
        for index, added in by_page.items()
    }


def _new_amounts(lines: Sequence[ExtraLine], pages: Sequence[PageConversion]) -> int:
    amounts = {value for line in lines for value in numbers_in(line.text) if is_amount(value)}
    shown = (numbers_in(page.expected.trusted) for page in pages if amounts)
    return len(amounts.difference(*shown))


def _room(page: PageConversion) -> int:
    """Text that was lost, or that is wrong in the PDF, may be there in another reading."""
    expected = page.expected
    pictured = LETTERS_PER_PICTURED_WORD * expected.pictured_words
    return pictured + page.lost + 2 * len(expected.suspect) + len(expected.repeats)
