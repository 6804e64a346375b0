"""Splits a sample at the places that hold its fault."""

from collections.abc import Iterable, Iterator
from itertools import groupby


def marked_parts(sample: str, marks: Iterable[tuple[int, int]]) -> Iterator[tuple[str, bool]]:
    """Each part, with whether it is marked."""
    marked = {index for start, stop in marks for index in range(start, stop)}
    for is_marked, part in groupby(enumerate(sample), key=lambda pair: pair[0] in marked):
        yield "".join(character for _, character in part), is_marked
