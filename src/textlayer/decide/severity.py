"""What findings weigh. Workers use it too, to choose pictures and to rank extractors."""

from collections.abc import Iterable
from dataclasses import replace

from textlayer.config.profiles import PRESETS
from textlayer.config.settings import Settings
from textlayer.model.findings import Finding, Verdict
from textlayer.rules import all_rules


def reweighed(finding: Finding, settings: Settings) -> Finding:
    """A profile weighs faults only. A user's own setting can raise a note too."""
    severity = finding.severity
    if finding.is_fault:
        severity = PRESETS[settings.profile].severities.get(finding.rule, severity)
    severity = settings.policy.severity.get(finding.rule, severity)
    if severity is finding.severity:
        return finding
    rule = all_rules()[finding.rule]
    # From a rule that can fail a page, a note says that it found no fault.
    if rule.action and not finding.is_fault:
        return finding
    return replace(finding, severity=severity, action=rule.action_for(severity))


def verdict_of(findings: Iterable[Finding]) -> Verdict:
    return Verdict.worst(finding.severity.verdict for finding in findings)
