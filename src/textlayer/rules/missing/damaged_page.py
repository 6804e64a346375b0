from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.text import character_count
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Damage, Page
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Rule

# A page that says less may be a lost scan under a stamp or a running head.
STAMP_CHARACTERS = 200


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if page.damage is Damage.NONE:
        return
    if page.damage is Damage.LOST or not (character_count(page) or page.images):
        yield RULE.finding(Severity.ERROR, "Some or all of the page's content cannot be read.")
    elif page.damage is Damage.PICTURE_SKIPPED:
        yield RULE.finding(
            Severity.ERROR if character_count(page) < STAMP_CHARACTERS else Severity.WARNING,
            "A picture on the page cannot be loaded, so what it shows was not checked.",
        )
    else:
        message = "Some of the page's drawing instructions are faulty, and were skipped."
        says_little = character_count(page) < STAMP_CHARACTERS
        yield RULE.finding(Severity.WARNING if says_little else Severity.INFO, message)


RULE = Rule(
    name="damaged-page",
    summary="Part of the page is corrupt.",
    why="Viewers and extractors stop at the damage, or skip it, without a word. What it held is "
    "neither shown nor extracted.",
    remedy="Download the file again, or ask for it again. OCR cannot bring back what is not shown.",
    action=Action.REPLACE,
    blame=Blame.FILE,
    topic=Topic.COMPLETE,
    ask_for="the file again",
    check_page=_check,
)
