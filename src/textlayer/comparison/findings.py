"""Runs the rules that judge a comparison."""

from collections import defaultdict

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Finding
from textlayer.rules import all_rules


def findings_by_page(
    conversion: Conversion, settings: Settings
) -> defaultdict[int | None, list[Finding]]:
    """By page number. Those about the whole output are under None."""
    found = defaultdict(list)
    for rule in all_rules().values():
        if rule.check_conversion:
            for number, finding in rule.check_conversion(conversion, settings):
                found[number].append(finding)
    return found
