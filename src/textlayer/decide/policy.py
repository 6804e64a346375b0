"""Sorts raw findings by a team's settings: which count, how much, and which are accepted.

It comes after the checks, so ignoring one rule never blinds another that builds on it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from textlayer.config.baseline import REASON
from textlayer.config.settings import Settings
from textlayer.decide.severity import reweighed
from textlayer.decide.superseding import Findings, split_superseded
from textlayer.model.findings import Finding
from textlayer.model.policy import AppliedPolicy, WaivedFinding
from textlayer.model.report import Report


class SortedFindings(NamedTuple):
    counted: Findings
    accepted: Findings
    superseded: Findings


class FilePolicy:
    """The settings as they bear on one file. It keeps count of what they accept."""

    def __init__(self, settings: Settings, report: Report, sent: Report) -> None:
        """A PDF inside the file that was `sent` goes by that one's path, and by either hash."""
        self._settings = settings
        self._ignore = settings.policy.ignored_in(sent.path)
        self._waivers = settings.policy.waivers_by_hash.of(report.sha256, sent.sha256)
        self._sha256 = report.sha256
        self._ignored = report.policy.ignored
        self._waived = list(report.policy.waived)

    def sort(self, found: Sequence[Finding], page: int | None) -> SortedFindings:
        """Ignoring a finding brings back those that it explains. Waiving it does not."""
        accepted = [f for f in split_superseded(found)[0] if self._is_ignored(f)]
        self._ignored += sum(finding.is_fault for finding in accepted)
        chosen = [reweighed(f, self._settings) for f in found if f.rule not in self._ignore]
        standing, superseded = split_superseded(chosen)
        counted = []
        for finding in standing:
            if waived := self._waiver_of(finding, page):
                self._waived.append(waived)
                accepted.append(finding)
            else:
                counted.append(finding)
        return SortedFindings(tuple(counted), tuple(accepted), superseded)

    def applied(self) -> AppliedPolicy:
        policy = self._settings.policy
        return AppliedPolicy(
            config=policy.config,
            profile=self._settings.profile,
            fail_on=policy.fail_on,
            tolerated_share=policy.tolerated_share,
            ignored=self._ignored,
            waived=tuple(self._waived),
        )

    def _waiver_of(self, finding: Finding, page: int | None) -> WaivedFinding | None:
        rule, severity = finding.rule, finding.severity
        if waiver := next((w for w in self._waivers if w.covers(rule, page, severity)), None):
            return WaivedFinding(rule, severity, page, waiver.reason)
        baseline = self._settings.policy.baseline
        if not (baseline and finding.is_fault):
            return None
        recorded = baseline.waivers_for(self._sha256)
        if baseline.is_recording or any(w.covers(rule, page, severity) for w in recorded):
            return WaivedFinding(rule, severity, page, REASON, in_baseline=True)
        return None

    def _is_ignored(self, finding: Finding) -> bool:
        """Lowering a fault to a note ignores it too. A plain note is simply dropped."""
        if finding.rule in self._ignore:
            return finding.is_fault or finding.action is not None
        return finding.is_fault and not reweighed(finding, self._settings).is_fault
