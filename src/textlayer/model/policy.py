"""What a report says about the settings that shaped its verdict."""

from dataclasses import dataclass
from enum import StrEnum

from textlayer.model.findings import Severity, Verdict


class FailOn(StrEnum):
    """The mildest finding that fails a file."""

    WARNING = "warning"
    ERROR = "error"
    NEVER = "never"

    def fails(self, verdict: Verdict) -> bool:
        if self is FailOn.WARNING:
            return verdict in (Verdict.WARN, Verdict.FAIL)
        return self is FailOn.ERROR and verdict is Verdict.FAIL


@dataclass(frozen=True)
class WaivedFinding:
    rule: str
    severity: Severity
    page: int | None
    """None for a finding about the whole file."""
    reason: str
    in_baseline: bool = False


@dataclass(frozen=True)
class AppliedPolicy:
    config: str | None = None
    """The config file that was read."""
    profile: str = "general"
    fail_on: FailOn = FailOn.ERROR
    tolerated_share: float = 0.0
    ignored: int = 0
    """Warnings and errors that were dropped, or lowered to notes, by the choice of rules."""
    waived: tuple[WaivedFinding, ...] = ()
