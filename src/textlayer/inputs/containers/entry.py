"""A file inside another, before it is read."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

PIECE_BYTES = 1 << 16


class Entry(NamedTuple):
    name: str
    """As its sender wrote it. It is only ever shown: nothing is written under it."""
    pieces: Callable[[], Iterator[bytes]]
    """Reads it. All but the last piece are long enough to tell a file's kind by."""
    stated_size: int = 0
