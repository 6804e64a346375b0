"""Sorts the findings on a PDF by what they mean for a conversion of it."""

from dataclasses import replace

from textlayer.model.findings import Action, Finding, Severity
from textlayer.model.preflight import Topic
from textlayer.rules import all_rules
from textlayer.rules._estimates import is_estimate
from textlayer.rules.hidden import hidden_text


def _topic(finding: Finding) -> Topic:
    return all_rules()[finding.rule].topic


def is_hidden_text(finding: Finding) -> bool:
    return finding.severity is not Severity.INFO and _topic(finding) is Topic.HIDDEN


def as_passed_on(hidden: Finding) -> Finding:
    """An output with hidden text still has all that it should. One with redacted words fails."""
    if hidden.rule != hidden_text.RULE.name:
        return hidden
    return replace(hidden, severity=Severity.WARNING, action=Action.REVIEW)


def is_beyond_converters(finding: Finding) -> bool:
    """The content is not on the page at all, so no output can be complete."""
    return _fails(finding) and finding.action is Action.REPLACE


def is_unsaid_text(finding: Finding) -> bool:
    return finding.severity is not Severity.INFO and is_estimate(finding)


def is_wrong_text(finding: Finding) -> bool:
    is_about_gaps = _topic(finding) is Topic.COMPLETE
    return _fails(finding) and not (is_about_gaps or is_beyond_converters(finding))


def _fails(finding: Finding) -> bool:
    return finding.severity is Severity.ERROR and not is_hidden_text(finding)
