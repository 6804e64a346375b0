"""The bounds on what one file may cost. Users can set each of them."""

import math
from dataclasses import dataclass

from textlayer.model.errors import ErrorCode, UnreadableError, UsageError

MEGABYTE = 1 << 20
LEAST_PIXELS = 500_000  # A4 at 72 dpi. In a coarser render, a scan would pass for a blank page


@dataclass(frozen=True)
class Limits:
    page_seconds: float = 20
    """How long a worker may go without progress. The densest real maps take a few seconds."""

    memory_mb: int = 2048
    """The memory of each worker. An ordinary file needs a tenth of it."""

    file_mb: int = 2048
    """The size of a file."""

    pages: int = 50_000
    """The pages checked in one file. A report holds them all in memory."""

    lost_pages: int = 3
    """A file is given up once this many of its pages have each hung or crashed a worker."""

    nesting: int = 3
    """How deep PDFs may lie inside other PDFs, as in a portfolio of portfolios."""

    pixels: int = 16_000_000
    """The size of one render: an A4 page at 400 dpi. A larger area gets a smaller scale."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not (isinstance(value, int | float) and 0 < value < math.inf):
                raise UsageError(f"the limit {name} must be a number above 0, not {value!r}")
        if self.pixels < LEAST_PIXELS:
            raise UsageError(f"the limit pixels must be at least {LEAST_PIXELS:,} to show print")

    def refusal_of_size(self, size: int) -> UnreadableError | None:
        if size <= self.file_mb * MEGABYTE:
            return None
        return UnreadableError(
            f"the file is over the limit of {self.file_mb:,} MB (--max-file-size)",
            ErrorCode.OVER_LIMIT,
        )


DEFAULT_LIMITS = Limits()
