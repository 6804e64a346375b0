from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.printable import printable_ratio
from textlayer.model.findings import Finding, Severity
from textlayer.model.page import Page
from textlayer.model.wording import percent
from textlayer.rules._rule import Rule


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    ratio, low = printable_ratio(page), settings.thresholds.low_printable_ratio
    if ratio <= low:
        message = f"Only {percent(ratio)} of the characters are printable."
        yield RULE.finding(Severity.INFO, message, value=ratio, threshold=low)


RULE = Rule(
    name="low-printable-ratio",
    summary="Many of the page's characters are not printable.",
    why="Control, private-use, unassigned and replacement characters are a sign of a broken font. "
    "Bullets and dot leaders can lower the ratio too, so it decides nothing by itself.",
    remedy="See the page's other findings: they name the font, and weigh the fault.",
    action=None,
    check_page=_check,
)
