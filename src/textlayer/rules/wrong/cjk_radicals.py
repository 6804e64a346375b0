from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.characters import spelling, uses
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import glyph_findings
from textlayer.rules._rule import Rule

_RADICAL = "[\u2e80-\u2fd5]"
_RUNNING_TEXT = "[\u3041-\u30ff\u3400-\u9fff]"  # kana and ideographs


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if uses(page, "\u2e80", "\u2fd5"):
        # A radical that is itself the subject, as in a dictionary, stands apart or in brackets.
        in_words = spelling(page).matching(
            f"(?<={_RUNNING_TEXT}){_RADICAL}+|{_RADICAL}+(?={_RUNNING_TEXT})"
        )
        message = "Radicals stand in for ordinary ideographs in {amount}."
        yield from glyph_findings(RULE, page, in_words, Severity.WARNING, message)


RULE = Rule(
    name="cjk-radicals",
    summary="Some Chinese or Japanese characters copy as look-alike radicals.",
    why="The font uses one shape for an ideograph and its dictionary radical, and maps it to "
    "the radical. The text looks right, but searches and translation memories do not "
    "match it.",
    remedy="Map U+2E80 to U+2FD5 by Unicode's Equivalent_Unified_Ideograph property. NFKC mends "
    "only those from U+2F00. OCR is not needed.",
    action=Action.REVIEW,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    symptom="Some Chinese or Japanese characters copy as look-alikes that a search misses.",
    check_page=_check,
)
