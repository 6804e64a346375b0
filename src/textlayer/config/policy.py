"""What a team decides about findings: which count, how much, and when a file fails."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from textlayer.config.baseline import Baseline
from textlayer.config.patterns import Patterns
from textlayer.config.waivers import Waiver, Waivers
from textlayer.model.findings import Severity
from textlayer.model.policy import FailOn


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
    baseline: Baseline | None = None
    hash_files: bool = False
    """Takes each file's hash, even though there is no waiver."""

    @property
    def needs_hashes(self) -> bool:
        return self.hash_files or bool(self.waivers or self.baseline)

    @cached_property
    def waivers_by_hash(self) -> Waivers:
        return Waivers(self.waivers)

    def ignored_in(self, path: str) -> frozenset[str]:
        return self.ignore.union(
            *(rules for files, rules in self.per_file_ignores if files.match(path))
        )

    def excludes(self, path: str) -> bool:
        return any(patterns.match(path) for patterns in self.exclude)
