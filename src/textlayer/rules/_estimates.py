"""Tells the findings that size up text which a page shows and does not say."""

from textlayer.model.findings import Finding
from textlayer.model.preflight import Topic
from textlayer.rules import all_rules


def is_estimate(finding: Finding) -> bool:
    return bool(finding.words) and all_rules()[finding.rule].topic is Topic.COMPLETE
