"""Everything that a user can decide about a check."""

from dataclasses import dataclass, field

from textlayer.config.thresholds import Thresholds
from textlayer.model.page_ranges import PageRanges


@dataclass(frozen=True)
class Settings:
    thresholds: Thresholds = field(default_factory=Thresholds)
    pages: PageRanges | None = None
    password: str | None = field(default=None, repr=False)
