"""The finding that scanned and outlined text share."""

from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.ink.survey import Content, survey
from textlayer.model.findings import Finding, Severity
from textlayer.model.page import Page
from textlayer.model.wording import counted, percent
from textlayer.rules._rule import Rule

# For each kind of unsaid text, its severity and what the message adds.
_REPORTED = {
    Content.RUNNING_TEXT: (Severity.ERROR, ""),
    Content.PASSAGE: (Severity.WARNING, " Some of them look like a passage or a table."),
    Content.FIGURE: (Severity.WARNING, " They are in a screenshot, a diagram or another figure."),
    Content.HEADING: (Severity.WARNING, " They look like a heading."),
    Content.LABELS: (Severity.INFO, " They look like labels or a logo."),
}


def unsaid_findings(
    rule: Rule, page: Page, settings: Settings, outlined: bool
) -> Iterator[Finding]:
    threshold = settings.thresholds.missing_share
    found = survey(page, threshold)
    if found is None or found.content not in _REPORTED or found.outlined != outlined:
        return
    amount = f"About {counted(found.words, 'word')}"
    share = "all" if found.share == 1 else percent(found.share)
    form = "drawn as shapes" if outlined else "only a picture"
    severity, remark = _REPORTED[found.content]
    yield rule.finding(
        severity,
        f"{amount}, {share} of the page's text, are {form} and cannot be copied.{remark}",
        boxes=found.regions,
        share=found.share,
        value=found.share,
        threshold=threshold,
        words=found.words,
        characters=found.letters,
    )
