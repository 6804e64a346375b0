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
    if found and found.content is Content.ARTWORK:
        kind = "picture" if page.images else "drawing"
        yield RULE.finding(Severity.INFO, f"The page shows a {kind}, with no lines of text in it.")


RULE = Rule(
    name="picture-without-text",
    summary="The page is a picture or a drawing with no text.",
    why="It yields no text, as a scan does, but it shows none either.",
    remedy="Nothing. Skip the page: OCR would find a word or two at most.",
    action=None,
    check_page=_check,
)
