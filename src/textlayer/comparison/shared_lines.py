"""A short cut for one page and its own text, which mostly agree line for line."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from textlayer.comparison.numbers import numbers_in
from textlayer.comparison.words import spelled_words, without_hyphenation
from textlayer.model.conversion import SOFT_BREAK, ExpectedText

LONGER = 1.5  # an output this much longer may repeat the page, which only the whole page can show


class Remainder(NamedTuple):
    expected: ExpectedText
    output: str
    shared: str
    """The lines that both had, and that neither has any more."""


def without_shared_lines(expected: ExpectedText, output: str) -> Remainder:
    if expected.wrong or len(output) > LONGER * len(expected.trusted):
        return Remainder(expected, output, "")
    ours, theirs = (without_hyphenation(text).split("\n") for text in (expected.trusted, output))
    our_keys, their_keys = (list(map(_key, lines)) for lines in (ours, theirs))
    shared = Counter(our_keys) & Counter(their_keys)
    return Remainder(
        replace(expected, trusted=_without(shared.copy(), ours, our_keys)),
        _without(shared.copy(), theirs, their_keys),
        "\n".join(shared.elements()),
    )


def has_same_words(expected: ExpectedText, output: str) -> bool:
    """And the same numbers, so that nothing is left to compare."""
    text = f"{expected.trusted}\n{expected.optional}"
    return not (expected.wrong or expected.hidden) and all(
        sorted(tokens(text)) == sorted(tokens(output)) for tokens in (spelled_words, numbers_in)
    )


def _key(line: str) -> str:
    return " ".join(line.replace(SOFT_BREAK, "").split())


def _without(shared: Counter[str], lines: list[str], keys: list[str]) -> str:
    kept = []
    for line, key in zip(lines, keys, strict=True):
        if shared.get(key):
            shared[key] -= 1
        else:
            kept.append(line)
    return "\n".join(kept)
