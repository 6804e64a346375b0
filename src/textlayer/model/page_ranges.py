"""Page numbers as people write them: `1-3,7,10-`."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from textlayer.model.errors import ErrorCode, UnreadableError, UsageError
from textlayer.model.wording import counted

MAX_RANGES = 6  # a sentence with more page ranges than this stops being read

Pages = str | int | Iterable[int]

_RANGE = re.compile(r"(\d{1,9})(?:\s*([-–])\s*(\d{1,9})?)?")


@dataclass(frozen=True)
class PageRanges:
    ranges: tuple[tuple[int, int | None], ...]
    """First and last page of each range. None runs to the end."""

    @classmethod
    def parse(cls, pages: "Pages | PageRanges") -> "PageRanges":
        if isinstance(pages, PageRanges):
            return pages
        text = (
            str(pages)
            if isinstance(pages, str) or not isinstance(pages, Iterable)
            else ",".join(map(str, pages))
        )
        return cls(tuple(_parse_range(part.strip()) for part in text.split(",")))

    def __contains__(self, number: int) -> bool:
        return any(first <= number <= (last or number) for first, last in self.ranges)

    def within(self, page_count: int) -> list[int]:
        """The chosen pages of a document. A range may run past its end, but not start there."""
        numbers: set[int] = set()
        for first, last in self.ranges:
            if first > page_count:
                raise UnreadableError(
                    f"there is no page {first}: the last page is {page_count}",
                    ErrorCode.NO_SUCH_PAGE,
                )
            numbers.update(range(first, min(last or page_count, page_count) + 1))
        return sorted(numbers)


def _parse_range(text: str) -> tuple[int, int | None]:
    if match := _RANGE.fullmatch(text):
        first = int(match[1])
        last = int(match[3]) if match[3] else None if match[2] else first
        if first >= 1 and (last is None or last >= first):
            return first, last
    raise UsageError(f"{text!r} is not a page range: count from 1, as in 1-3,7,10-")


def consecutive_runs(numbers: Iterable[int]) -> list[tuple[int, int]]:
    runs: list[tuple[int, int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][1] == number - 1:
            runs[-1] = (runs[-1][0], number)
        else:
            runs.append((number, number))
    return runs


def format_pages(numbers: Iterable[int]) -> str:
    """All of them, for pasting into another program: "1-3,7"."""
    return ",".join(_ranges(consecutive_runs(numbers), "-"))


def listed_pages(numbers: Iterable[int], most: int = MAX_RANGES, in_words: bool = False) -> str:
    """For reading: "1-3, 7", "1 to 3 and 7" in words, or past `most` ranges "1-3 and 9 others"."""
    runs = consecutive_runs(numbers)
    parts = _ranges(runs[:most], " to " if in_words else "-")
    if rest := sum(last - first + 1 for first, last in runs[most:]):
        parts.append(counted(rest, "other"))
    if len(parts) > 1 and (rest or in_words):
        return f"{', '.join(parts[:-1])} and {parts[-1]}"
    return ", ".join(parts)


def named_pages(numbers: Collection[int], most: int = MAX_RANGES) -> str:
    """For a sentence, as in "pages 1-3, 7"."""
    return f"{'page' if len(numbers) == 1 else 'pages'} {listed_pages(numbers, most)}"


def _ranges(runs: Iterable[tuple[int, int]], through: str) -> list[str]:
    return [str(first) if first == last else f"{first}{through}{last}" for first, last in runs]
