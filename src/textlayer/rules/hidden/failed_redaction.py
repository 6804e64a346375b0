from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.excerpts import at_most
from textlayer.evidence.hidden.redactions import boxes_with_actual_text, marked_for_redaction
from textlayer.evidence.hidden.text import all_unseen, hidden_placements
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Rule
from textlayer.rules.hidden._hidden_findings import hidden_finding, text_finding

_BLACKED_OUT = "blacked out, but can still be copied"
_NOT_APPLIED = "marked for a redaction that was never applied"


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    for unseen in all_unseen(page):
        if (redacted := unseen.boxed.redacted).any():
            yield hidden_finding(RULE, unseen.page, redacted, Severity.ERROR, _BLACKED_OUT)
    if found := boxes_with_actual_text(page):
        boxes = at_most(np.concatenate([boxes for boxes, _ in found]))
        text = " ".join(text for _, text in found)
        yield text_finding(RULE, text, Severity.ERROR, _BLACKED_OUT, boxes=boxes)
    if marked := marked_for_redaction(page):
        # Such a page may be a draft under review, and it says what it shows.
        marks, glyphs = marked
        if (shown := glyphs & ~hidden_placements(page)).any():
            yield hidden_finding(RULE, page, shown, Severity.WARNING, _NOT_APPLIED)
        elif not glyphs.any():
            yield RULE.finding(
                Severity.WARNING, f"An area is {_NOT_APPLIED}.", boxes=at_most(marks)
            )


RULE = Rule(
    name="failed-redaction",
    summary="Words that are blacked out on the page are still in the file.",
    why="A box was drawn over the words, or they were marked for redaction, and they were not "
    "removed. Anyone who copies or extracts the page gets them. The report says where they are, "
    "and quotes them only with --quote-redacted.",
    remedy="Do not pass the file or its text on. Tell the sender, and ask for a copy made with a "
    "redaction tool that deletes the text.",
    action=Action.REPLACE,
    blame=Blame.FILE,
    topic=Topic.HIDDEN,
    ask_for="a copy from which the blacked-out words have been deleted",
    check_page=_check,
)
