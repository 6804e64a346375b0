from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.ink.survey import Content, survey
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Rule


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    found = survey(page, settings.thresholds.missing_share) if page.images else None
    # No more than a warning: the picture may hold no text, and another viewer may decode it.
    if found and found.content is Content.DAMAGED:
        message = "A picture with room for text cannot be decoded to its end."
        yield RULE.finding(Severity.WARNING, message)


RULE = Rule(
    name="damaged-picture",
    summary="A picture that may hold text is corrupt.",
    why="Viewers leave the damaged part empty, so a lost scan looks like a blank page.",
    remedy="Look at the page in a viewer. If the picture is missing there too, download the "
    "file again, or ask for it again.",
    action=Action.REPLACE,
    blame=Blame.FILE,
    topic=Topic.COMPLETE,
    ask_for="the file again",
    check_page=_check,
)
