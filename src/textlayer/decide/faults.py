"""A file's findings gathered by rule, as people read them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from textlayer.decide.steps import Step
from textlayer.model.findings import Action, Finding, Severity
from textlayer.rules import all_rules
from textlayer.rules._rule import Rule


class Occurrence(NamedTuple):
    finding: Finding
    page: int | None
    """None if the finding is about the whole file."""
    concerned: Sequence[int]
    """That page, or those that the finding about the file bears on."""
    step: Step | None = None
    """None for a note, and for a fault that is accepted."""


@dataclass(frozen=True)
class Fault:
    name: str
    occurrences: tuple[Occurrence, ...]

    @property
    def rule(self) -> Rule:
        return all_rules()[self.name]

    @cached_property
    def example(self) -> Occurrence:
        """The gravest, and among those one that can be quoted."""
        return max(self.occurrences, key=_how_telling)

    @property
    def gravest(self) -> Finding:
        return self.example.finding

    @property
    def fails(self) -> bool:
        return self.gravest.severity is Severity.ERROR

    @cached_property
    def is_about_file(self) -> bool:
        return any(occurrence.page is None for occurrence in self.occurrences)

    @cached_property
    def pages(self) -> list[int]:
        return _pages(self.occurrences)

    @cached_property
    def failing_pages(self) -> list[int]:
        return _pages(o for o in self.occurrences if o.finding.severity is Severity.ERROR)

    @property
    def warned_pages(self) -> list[int]:
        return sorted(set(self.pages) - set(self.failing_pages))


def by_gravity(occurrences: Iterable[Occurrence]) -> tuple[Fault, ...]:
    """By severity, then by the weight of the remedy, then by the number of pages."""
    by_rule: defaultdict[str, list[Occurrence]] = defaultdict(list)
    for occurrence in occurrences:
        by_rule[occurrence.finding.rule].append(occurrence)
    faults = (Fault(name, tuple(found)) for name, found in by_rule.items())
    return tuple(sorted(faults, key=_gravity, reverse=True))


def _gravity(fault: Fault) -> tuple[int, int, int]:
    action = fault.gravest.action or Action.SKIP
    return fault.gravest.severity.rank, action.rank, len(fault.failing_pages or fault.pages)


def _how_telling(occurrence: Occurrence) -> tuple[int, bool, bool, float]:
    finding = occurrence.finding
    return finding.severity.rank, occurrence.page is None, bool(finding.sample), finding.share or 0


def _pages(occurrences: Iterable[Occurrence]) -> list[int]:
    return sorted({number for occurrence in occurrences for number in occurrence.concerned})
