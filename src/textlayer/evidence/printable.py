"""How much of a page's text is made of real characters."""

import string
from itertools import filterfalse

from textlayer.evidence.text import character_count
from textlayer.model.glyphs import is_printable
from textlayer.model.page import Page, once_per_page

_PLAIN = frozenset(string.printable)


@once_per_page
def unprintable_alphabet(page: Page) -> frozenset[str]:
    characters = page.alphabet.union(*(span.text for span in page.actual_texts))
    return frozenset(c for c in filterfalse(is_printable, characters - _PLAIN) if not c.isspace())


def unprintable_count(page: Page, text: str) -> int:
    """How many characters of some text from the page are not printable."""
    unprintable = unprintable_alphabet(page)
    return sum(map(unprintable.__contains__, text))


@once_per_page
def printable_ratio(page: Page) -> float:
    if not (unprintable_alphabet(page) and character_count(page)):
        return 1.0
    is_sound = unprintable_alphabet(page).isdisjoint
    counts = [0 if is_sound(text) else unprintable_count(page, text) for text in page.texts]
    replaced = sum(unprintable_count(page, span.text) for span in page.actual_texts)
    return round(1 - (int(page.counts @ counts) + replaced) / character_count(page), 4)
