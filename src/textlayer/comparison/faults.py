"""Sorts the findings on a PDF by what they mean for a conversion of it."""

from dataclasses import replace

from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.preflight import Topic
from textlayer.rules import all_rules
from textlayer.rules._estimates import is_estimate
from textlayer.rules.hidden import hidden_text
from textlayer.rules.wrong import stretched_letters

GARBLED_SHARE = 0.5  # of a page; a fault that only moves vowel signs affects less
# Faults that one extractor may have and another not, and that change how words are spelt.
_SPELT_DIFFERENTLY = (
    "characters-as-spaces",
    "detached-accents",
    "extra-spaces",
    "lost-ligatures",
    "missing-spaces",
    "soft-hyphens",
)


def _topic(finding: Finding) -> Topic:
    return all_rules()[finding.rule].topic


def is_hidden_text(finding: Finding) -> bool:
    return finding.is_fault and _topic(finding) is Topic.HIDDEN


def as_passed_on(hidden: Finding) -> Finding:
    """An output with hidden text still has all that it should. One with redacted words fails."""
    if hidden.rule != hidden_text.RULE.name:
        return hidden
    return replace(hidden, severity=Severity.WARNING, action=Action.REVIEW)


def is_beyond_converters(finding: Finding) -> bool:
    """The content is not on the page at all, so no output can be complete."""
    return _fails(finding) and finding.action is Action.REPLACE


def is_unsaid_text(finding: Finding) -> bool:
    return finding.is_fault and is_estimate(finding)


def is_wrong_text(finding: Finding) -> bool:
    is_about_gaps = _topic(finding) is Topic.COMPLETE
    return _fails(finding) and not (is_about_gaps or is_beyond_converters(finding))


def is_wrong_in_file(finding: Finding) -> bool:
    """Where only some extractors go wrong, the right text can be had from the page."""
    return is_wrong_text(finding) and finding.blame is not Blame.EXTRACTOR


def is_misread(finding: Finding) -> bool:
    """Other characters belong in its place, where stretched letters stand for nothing."""
    is_garbled = finding.action is Action.OCR or (finding.share or 0) >= GARBLED_SHARE
    return is_garbled and is_wrong_in_file(finding) and finding.rule != stretched_letters.RULE.name


def doubts_spelling(finding: Finding) -> bool:
    """A right reading of misread text has other words than the PDF, too."""
    return is_misread(finding) or (finding.is_fault and finding.rule in _SPELT_DIFFERENTLY)


def doubts_order(finding: Finding) -> bool:
    return finding.is_fault and _topic(finding) is Topic.READING_ORDER


def _fails(finding: Finding) -> bool:
    return finding.severity is Severity.ERROR and not is_hidden_text(finding)
