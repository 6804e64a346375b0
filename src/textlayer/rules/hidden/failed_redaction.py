from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.hidden.suspects import Way
from textlayer.evidence.hidden.text import unseen_text
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Rule
from textlayer.rules.hidden._hidden_findings import hidden_finding


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    unseen = unseen_text(page)
    if unseen and (redacted := unseen.ways == Way.REDACTED).any():
        how = "blacked out, but can still be copied"
        yield hidden_finding(RULE, page, redacted, Severity.ERROR, how, settings.quote_redacted)


RULE = Rule(
    name="failed-redaction",
    summary="Words that are blacked out on the page are still in the file.",
    why="A box was drawn over the words, and the words were not removed. Anyone who copies or "
    "extracts the page gets them. The report says where they are, and quotes them only with "
    "--quote-redacted.",
    remedy="Do not pass the file or its text on. Tell the sender, and ask for a copy made with a "
    "redaction tool that deletes the text.",
    action=Action.REPLACE,
    blame=Blame.FILE,
    topic=Topic.HIDDEN,
    ask_for="a copy from which the blacked-out words have been deleted",
    check_page=_check,
)
