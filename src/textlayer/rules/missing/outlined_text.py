from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.findings import Action, Blame, Finding
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Rule
from textlayer.rules.missing._unsaid_text import unsaid_findings


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    return unsaid_findings(RULE, page, settings, outlined=True)


RULE = Rule(
    name="outlined-text",
    summary="The page shows text whose letters are drawn as shapes.",
    why="Design and print programs can turn letters into outlines. These look as sharp as real "
    "text, but extractors give nothing for them.",
    remedy="Ask for an export that keeps text as text, or run OCR on these pages.",
    action=Action.OCR,
    blame=Blame.FILE,
    topic=Topic.COMPLETE,
    symptom="Text that is drawn as shapes cannot be copied.",
    check_page=_check,
)
