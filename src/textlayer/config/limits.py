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

    nesting: int = 5
    """How deep a file may lie inside others. A PDF in a ZIP archive in an email is at 2."""

    pixels: int = 16_000_000
    """The size of one render: an A4 page at 400 dpi. A larger area gets a smaller scale."""

    members: int = 10_000
    """The files inside one ZIP archive, email or portfolio, at all depths."""

    unpacked_mb: int = 4096
    """Their size together."""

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

    def refusal_of_pages(self, pages: int) -> UnreadableError | None:
        if pages <= self.pages:
            return None
        problem = f"{pages:,} pages are over the limit of {self.pages:,} (--max-pages)"
        return UnreadableError(problem, ErrorCode.OVER_LIMIT)

    def refusal_of_members(self, count: int, size: int) -> UnreadableError | None:
        if count > self.members:
            problem = f"the files in it are over the limit of {self.members:,} (--max-members)"
        elif size > self.unpacked_mb * MEGABYTE:
            problem = f"it unpacks to over the limit of {self.unpacked_mb:,} MB (--max-unpacked)"
        else:
            return None
        return UnreadableError(problem, ErrorCode.OVER_LIMIT)


DEFAULT_LIMITS = Limits()
