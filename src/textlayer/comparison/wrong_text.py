"""Tells an output that repeats a page's wrong text from one that read the page rightly."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from unicodedata import category

from textlayer.comparison.letters import CharacterMap, bare
from textlayer.comparison.matching import contained, shares_contained
from textlayer.model.conversion import ExpectedText
from textlayer.model.findings import Action, Finding
from textlayer.model.glyphs import Mask, is_printable

MEASURABLE_SHARE = 0.02  # of a page; a smaller fault is lost among differences of layout
# A right reading differs from wrong text by at least the share that is wrong, less some for error.
CHANGED = 0.8
NEW_CHARACTERS = 0.2  # for each misread one; the others are common letters that were also written


def passed_through(
    expected: Sequence[ExpectedText], mostly_reached: Mask, lines: Sequence[str]
) -> list[bool]:
    """Whether the output has each page's wrong text, and not a correction of it or nothing."""
    faulty = {index: page for index, page in enumerate(expected) if page.wrong}
    if not faulty:
        return [False] * len(expected)
    output = "\n".join(lines)
    there = {i: page for i, page in faulty.items() if mostly_reached[i] or not page.suspect}
    repeated = _with_sample(there, output)
    measurable = {
        index: page
        for index, page in faulty.items()
        if page.suspect and page.wrong_share >= MEASURABLE_SHARE
    }
    if measurable:
        squeezed = output.translate(_SQUEEZED)
        repeated |= _hardly_changed(measurable, squeezed, set(_tokens(output))) & set(there)
        if _has_same_characters(expected, squeezed):
            repeated.update(index for index, page in measurable.items() if page.misread_share)
    return [index in repeated for index in range(len(expected))]


def _with_sample(pages: dict[int, ExpectedText], output: str) -> set[int]:
    """With few letters wrong, good OCR matches most of the text too, but not the faulty line."""
    repeated: set[int] = set()
    for spelling in (bare, _without_spaces, as_written):
        samples = {
            index: spelling(page.wrong.sample or "")
            for index, page in pages.items()
            if page.wrong and spelling_that_shows(page.wrong) is spelling
        }
        if samples:
            found = contained(list(samples.values()), spelling(output))
            repeated.update(index for index, there in zip(samples, found, strict=True) if there)
    return repeated


def _hardly_changed(pages: dict[int, ExpectedText], squeezed: str, tokens: set[str]) -> set[int]:
    """Another extractor may space or order the text differently, so both are allowed for."""
    texts = [page.suspect.translate(_SQUEEZED) for page in pages.values()]
    found = set()
    for (index, page), kept in zip(pages.items(), shares_contained(texts, squeezed), strict=True):
        words = list(_tokens(page.suspect))
        changed = sum(len(word) for word in words if word not in tokens)
        letters = sum(map(len, words))
        if 1 - kept < CHANGED * page.wrong_share or changed < page.wrong_share * letters:
            found.add(index)
    return found


def _tokens(text: str) -> Iterator[str]:
    return (token[0].translate(_SQUEEZED) for token in re.finditer(r"\S+", text))


def _has_same_characters(expected: Sequence[ExpectedText], squeezed: str) -> bool:
    """An extractor that drops or moves the misread glyphs changes the text, but corrects none."""
    balance, misread = Counter(squeezed), 0.0
    for page in expected:
        text = (page.trusted + page.optional + page.suspect).translate(_SQUEEZED)
        balance.subtract(Counter(text))
        misread += page.misread_share * len(text)
    new = sum(count for c, count in (+balance).items() if c.isalnum() or not c.isascii())
    suspect = sum(len(page.suspect) for page in expected)
    return new < NEW_CHARACTERS * misread and 2 * (-balance).total() < suspect


def spelling_that_shows(fault: Finding) -> Callable[[str], str]:
    """The loosest in which the fault can be seen. Spaces and accents are lost in bare letters."""
    if fault.action is Action.OCR:
        return bare
    says, shows = (_without_spaces(text or "") for text in (fault.sample, fault.shows))
    return _without_spaces if shows and says != shows else as_written


def _without_spaces(text: str) -> str:
    return as_written(text).replace(" ", "")


def as_written(text: str) -> str:
    return " ".join(text.translate(dict.fromkeys(b"*_|")).split())


def _squeezed(character: str) -> str:
    is_layout = character.isspace() or character in "*_|#`\\ـ"
    return (
        "" if is_layout or category(character) == "Cf" or not is_printable(character) else character
    )


_SQUEEZED = CharacterMap(_squeezed)
