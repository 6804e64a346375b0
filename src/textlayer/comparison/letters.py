"""Text as a bare row of letters and digits, which no reflow, hyphen or ligature can change."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from unicodedata import category, decimal, normalize

import numpy as np
from numpy.typing import NDArray

from textlayer.evidence.encoding.right_to_left import LETTER as RIGHT_TO_LEFT
from textlayer.model.glyphs import Ints, Mask

Codes = NDArray[np.uint16]
"""Code points, cut to 16 bits to save memory. Two letters hardly ever meet by that."""

LINES_AT_ONCE = 2000  # so that a book needs no more working memory than a chapter
_SPACE, _LINE = ord(" "), ord("\n")
_RIGHT_TO_LEFT_WORD = re.compile(f"{RIGHT_TO_LEFT}+")


class CharacterMap(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __init__(self, mapped: Callable[[str], str]) -> None:
        self._mapped = mapped

    def __missing__(self, code: int) -> str:
        self[code] = self._mapped(chr(code))
        return self[code]


@dataclass(frozen=True)
class Letters:
    """Columns with a row for each letter or digit of some lines."""

    lines: Sequence[str]
    code: Codes
    starts_word: Mask
    line_stops: Ints
    """For each line, the row after its last letter."""

    def __len__(self) -> int:
        return len(self.code)

    def per_line(self, chosen: Mask | None = None) -> Ints:
        if chosen is None:
            return np.diff(self.line_stops, prepend=0)
        return sums_up_to(self.line_stops, chosen)

    def lines_of(self, rows: Ints) -> Ints:
        return np.searchsorted(self.line_stops, rows, side="right")


def sums_up_to(stops: Ints, chosen: Mask) -> Ints:
    """How many rows are chosen between each stop and the one before."""
    if 2 * np.count_nonzero(chosen) > len(chosen):  # list the fewer, which takes less memory
        return np.diff(stops, prepend=0) - sums_up_to(stops, ~chosen)
    return np.diff(np.searchsorted(np.flatnonzero(chosen), stops), prepend=0)


def as_letters(lines: Sequence[str]) -> Letters:
    code, starts_word, sizes = [], [], []
    for first in range(0, len(lines), LINES_AT_ONCE):
        text = "\n".join(["", *lines[first : first + LINES_AT_ONCE], ""])
        codes = np.frombuffer(fold(text).encode("utf-32-le"), np.uint32)
        kept = codes > _SPACE
        code.append(codes[kept].astype(np.uint16))
        starts_word.append(~kept[:-1][kept[1:]])
        sizes.append(np.diff(np.cumsum(kept)[codes == _LINE]))
    stops = np.cumsum(np.concatenate(sizes))
    return Letters(lines, np.concatenate(code), np.concatenate(starts_word), stops)


def code_points(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.uint16)


def fold(text: str) -> str:
    """Lower case without accents. Line breaks stay, and all else between words is a space."""
    return without_direction_faults(text.translate(_FOLDED))


def bare(text: str) -> str:
    return "".join(fold(text).split())


def without_direction_faults(text: str) -> str:
    """Evens out two things that extractors differ on in right-to-left text.

    One is the space where the direction changes. The other is the order of lam and alef in their
    ligature, which has a rule of its own.
    """
    if text.isascii():
        return text
    return _RIGHT_TO_LEFT_WORD.sub(r" \g<0> ", text.replace("لا", "ال"))


def is_ideograph(character: str) -> bool:
    """Kana too: one character is about a word."""
    return "\u3040" <= character <= "\u9fff" or "\U00020000" <= character <= "\U0003ffff"


def _folded(character: str) -> str:
    if character == "\n":
        return character
    # Marks go, since extractors put accents and Indic vowels on either side of their letter.
    parts = normalize("NFKD", character).casefold().replace("ı", "i").replace("ـ", "")
    return "".join(
        _folded_part(part)
        for part in parts
        if category(part) not in ("Mn", "Mc", "Me", "Cf", "Sk") and not "ʰ" <= part <= "˿"
    )


def _folded_part(part: str) -> str:
    if not part.isalnum():
        return " "
    return f" {part} " if is_ideograph(part) else str(decimal(part, part))


_FOLDED = CharacterMap(_folded)
