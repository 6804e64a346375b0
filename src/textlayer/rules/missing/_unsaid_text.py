"""The finding that scanned and outlined text share."""

from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.ink.survey import Content, survey
from textlayer.model.findings import Finding, Severity
from textlayer.model.page import Page
from textlayer.model.wording import counted, percent
from textlayer.rules._rule import Rule

_SEVERITIES = {
    Content.RUNNING_TEXT: Severity.ERROR,
    Content.MUCH_TEXT: Severity.WARNING,
    Content.HEADING: Severity.WARNING,
    Content.LABELS: Severity.INFO,
}


def unsaid_findings(
    rule: Rule, page: Page, settings: Settings, outlined: bool
) -> Iterator[Finding]:
    threshold = settings.thresholds.missing_share
    found = survey(page, threshold)
    if found is None or found.content not in _SEVERITIES or found.outlined != outlined:
        return
    amount = f"About {counted(found.words, 'word')}"
    share = "all" if found.share == 1 else percent(found.share)
    form = "drawn as shapes" if outlined else "only a picture"
    message = f"{amount}, {share} of the page's text, are {form} and cannot be copied."
    if found.content is Content.LABELS:
        message += " They look like labels or a logo."
    elif found.content is not Content.RUNNING_TEXT and found.share >= threshold:
        message += " They look more like headings or labels than running text."
    yield rule.finding(
        _SEVERITIES[found.content],
        message,
        boxes=found.regions,
        share=found.share,
        value=found.share,
        threshold=threshold,
        words=found.words,
        characters=found.letters,
    )
