from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.ink.survey import Content, survey
from textlayer.evidence.text import character_count
from textlayer.model.findings import Finding, Severity
from textlayer.model.page import Page
from textlayer.rules._rule import Rule


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if character_count(page):
        return
    found = survey(page, settings.thresholds.missing_share)
    if found and found.content is Content.BLANK:
        yield RULE.finding(Severity.INFO, "The page is blank.")


RULE = Rule(
    name="blank-page",
    summary="The page is blank.",
    why="It has no text to give, and shows none.",
    remedy="Nothing. Skip the page.",
    action=None,
    check_page=_check,
)
