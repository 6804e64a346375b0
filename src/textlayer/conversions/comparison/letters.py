"""Text as a bare row of letters and digits, which no reflow, hyphen or ligature can change."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from unicodedata import category, normalize

import numpy as np
from numpy.typing import NDArray

from textlayer.model.glyphs import Mask

# Kana and ideographs, where one character is about a word.
_IDEOGRAPHS = ((0x3040, 0x9FFF), (0x20000, 0x3FFFF))
_SPACE, _LINE = ord(" "), ord("\n")


@dataclass(frozen=True)
class Letters:
    """Columns with a row for each letter or digit of some lines."""

    lines: list[str]
    code: NDArray[np.uint32]
    starts_word: Mask
    line: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.code)

    def per_line(self, chosen: Mask | None = None) -> NDArray[np.intp]:
        rows = self.line if chosen is None else self.line[chosen]
        return np.bincount(rows, minlength=len(self.lines))


def letters_of(lines: Sequence[str]) -> Letters:
    codes = code_points(fold("\n".join(lines)))
    kept = codes > _SPACE
    alone = _is_ideograph(codes)
    starts = np.ones(len(codes), bool)
    starts[1:] = ~kept[:-1] | alone[:-1] | alone[1:]
    line = np.cumsum(codes == _LINE, dtype=np.int32)
    return Letters(list(lines), codes[kept], starts[kept], line[kept])


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _is_ideograph(codes: NDArray[np.uint32]) -> Mask:
    found: Mask = np.any([(codes >= low) & (codes <= high) for low, high in _IDEOGRAPHS], axis=0)
    return found


def fold(text: str) -> str:
    """Lower case without accents. Line breaks stay, and all else between words is a space."""
    return text.translate({ord(character): _folded(character) for character in set(text)})


@cache
def _folded(character: str) -> str:
    if character == "\n":
        return character
    # Marks go, since extractors put accents and Indic vowels on either side of their letter.
    parts = normalize("NFKD", character).casefold().replace("ı", "i")
    return "".join(
        part if part.isalnum() else " "
        for part in parts
        if category(part) not in ("Mn", "Mc", "Me", "Cf", "Sk") and not "ʰ" <= part <= "˿"
    )
