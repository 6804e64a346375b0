"""A file's findings gathered by rule, as people read them."""

from collections import defaultdict
from dataclasses import dataclass

from textlayer.model.findings import Finding, Severity
from textlayer.model.report import Report
from textlayer.report.plain_words import notable
from textlayer.rules import rule_texts
from textlayer.rules._rule import Rule


@dataclass(frozen=True)
class Fault:
    rule: Rule
    gravest: Finding
    pages: tuple[int, ...]
    """Empty if it concerns the whole file."""
    failing_pages: tuple[int, ...]

    @property
    def fails(self) -> bool:
        return self.gravest.severity is Severity.ERROR

    @property
    def warned_pages(self) -> list[int]:
        return sorted(set(self.pages) - set(self.failing_pages))


def faults_of(report: Report) -> list[Fault]:
    """Failures before warnings. Within each, the whole file and then the most pages come first."""
    placed: defaultdict[str, list[tuple[int | None, Finding]]] = defaultdict(list)
    for finding in notable(report.findings):
        placed[finding.rule].append((None, finding))
    for page in report.pages:
        for finding in notable(page.findings):
            placed[finding.rule].append((page.number, finding))
    faults = (
        Fault(
            rule_texts()[name],
            max((finding for _, finding in found), key=lambda finding: finding.severity.rank),
            tuple(dict.fromkeys(page for page, _ in found if page)),
            tuple(dict.fromkeys(p for p, f in found if p and f.severity is Severity.ERROR)),
        )
        for name, found in placed.items()
    )
    return sorted(faults, key=lambda fault: (not fault.fails, bool(fault.pages), -len(fault.pages)))
