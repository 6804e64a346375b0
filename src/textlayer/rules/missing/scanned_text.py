from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.findings import Action, Blame, Finding
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Rule
from textlayer.rules.missing._unsaid_text import unsaid_findings


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    return unsaid_findings(RULE, page, settings, outlined=False)


RULE = Rule(
    name="scanned-text",
    summary="The page shows text that is only a picture.",
    why="Extractors give nothing for it, and report no error. A stamp, a footer or live text "
    "beside the picture can make the page seem complete.",
    remedy="Run OCR on these pages, or ask for the source file.",
    action=Action.OCR,
    blame=Blame.FILE,
    topic=Topic.COMPLETE,
    symptom="Text that is only a picture cannot be copied.",
    check_page=_check,
)
