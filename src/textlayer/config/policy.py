"""What a team decides about findings: which count, how much, and when a file fails."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from textlayer.config.patterns import Patterns
from textlayer.model.findings import Severity
from textlayer.model.page_ranges import PageRanges
from textlayer.model.policy import FailOn


@dataclass(frozen=True)
class Waiver:
    """Accepts a reviewed finding, for as long as the file keeps its bytes."""

    sha256: str
    rule: str
    reason: str
    pages: PageRanges | None = None
    """None stands for every page, and for the file as a whole."""

    def covers(self, rule: str, page: int | None) -> bool:
        on_page = self.pages is None or (page is not None and page in self.pages)
        return rule == self.rule and on_page


@dataclass(frozen=True)
class Policy:
    """`load_settings` makes one, and checks the names of its rules."""

    config: str | None = None
    ignore: frozenset[str] = frozenset()
    per_file_ignores: tuple[tuple[Patterns, frozenset[str]], ...] = ()
    severity: Mapping[str, Severity] = field(default_factory=dict, hash=False)
    waivers: tuple[Waiver, ...] = ()
    exclude: tuple[Patterns, ...] = ()
    fail_on: FailOn = FailOn.ERROR
    tolerated_share: float = 0.0
    archives: bool | None = None
    """Whether ZIP archives and emails in folders are opened. None leaves it to the profile."""
    hash_files: bool = False
    """Takes each file's hash, even though there is no waiver."""

    @property
    def needs_hashes(self) -> bool:
        return self.hash_files or bool(self.waivers)

    def ignored_in(self, path: str) -> frozenset[str]:
        return self.ignore.union(
            *(rules for files, rules in self.per_file_ignores if files.match(path))
        )

    def excludes(self, path: str) -> bool:
        return any(patterns.match(path) for patterns in self.exclude)
