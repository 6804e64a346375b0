"""A list of files for a sentence, in memory that does not grow with it."""

from collections.abc import Iterable

from textlayer.report.escaping import visible

MOST_NAMES = 8  # a few lines of a terminal


class Names:
    def __init__(self, most: int = MOST_NAMES) -> None:
        self._most = most
        self._first: list[str] = []
        self._count = 0

    def add(self, names: Iterable[str]) -> None:
        for name in names:
            self._count += 1
            if self._count <= self._most:
                self._first.append(name)

    def __len__(self) -> int:
        return self._count

    def __str__(self) -> str:
        more = self._count - len(self._first)
        return ", ".join(map(visible, self._first)) + f", and {more:,} more" * bool(more)
