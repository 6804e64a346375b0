"""How much of a page's text is made of real characters."""

import string

from textlayer.evidence.text import character_count
from textlayer.model.glyphs import is_printable
from textlayer.model.page import Page, once_per_page

_PLAIN = frozenset(string.printable)


@once_per_page
def unprintable_alphabet(page: Page) -> frozenset[str]:
    characters = page.alphabet.union(*(span.text for span in page.actual_texts))
    return frozenset(c for c in characters - _PLAIN if not (c.isspace() or is_printable(c)))


def unprintable_count(page: Page, text: str) -> int:
    """How many characters of some text from the page are not printable."""
    unprintable = unprintable_alphabet(page)
    return sum(character in unprintable for character in text)


@once_per_page
def printable_ratio(page: Page) -> float:
    if not (unprintable_alphabet(page) and character_count(page)):
        return 1.0
    counts = [unprintable_count(page, glyph.text) for glyph in page.glyphs]
    replaced = sum(unprintable_count(page, span.text) for span in page.actual_texts)
    return round(1 - (int(page.counts @ counts) + replaced) / character_count(page), 4)
