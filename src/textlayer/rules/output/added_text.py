from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Action, Blame, Severity
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._rule import Placed, Rule

WARNING_LETTERS = 50  # a sentence; less is a label, such as "Page 3 of 12"
WARNING_AMOUNTS = 2  # a row of a table, however short
FAILING_LETTERS = 300  # a paragraph
DESCRIPTION_LETTERS = 600  # more on a page with pictures, which a converter may describe


def _check(conversion: Conversion, settings: Settings) -> Iterator[Placed]:
    for page in conversion.pages:
        if not page.added or conversion.unrelated:
            continue
        if page.added.letters < WARNING_LETTERS and page.added.amounts < WARNING_AMOUNTS:
            continue
        limit = max(FAILING_LETTERS, round(settings.thresholds.missing_share * page.trusted))
        if page.expected.has_pictures and not page.added_is_repeated:
            limit += DESCRIPTION_LETTERS
        amount = counted(page.added.letters, "letter")
        finding = RULE.finding(
            Severity.ERROR if page.added.letters >= limit else Severity.WARNING,
            f"{conversion.subject} repeats the page's text: {amount} too many."
            if page.added_is_repeated
            else f"{conversion.subject} has {amount} here that the page does not show.",
            sample=page.added.sample,
            value=page.added.letters,
            threshold=limit,
        )
        yield page.number, finding


RULE = Rule(
    name="added-text",
    summary="The output has text that the page does not show, or repeats it.",
    why="A language model may invent a passage, add remarks of its own, or write one passage "
    "again and again.",
    remedy="Convert these pages again, or try another converter.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.CHARACTERS,
    ask_for=None,
    check_conversion=_check,
)
