from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Action, Blame, Severity
from textlayer.model.preflight import Topic
from textlayer.model.wording import percent
from textlayer.rules._rule import Placed, Rule

# Of a page's letters. Sound extractors differ on formulas and spaced-out headings.
WARNING_SHARE = 0.15
FAILING_SHARE = 0.4


def _check(conversion: Conversion, settings: Settings) -> Iterator[Placed]:
    for page in conversion.pages:
        share = page.broken_share
        if share >= WARNING_SHARE and page.expected.sure_spelling and not conversion.unrelated:
            finding = RULE.finding(
                Severity.ERROR if share >= FAILING_SHARE else Severity.WARNING,
                f"{conversion.subject} runs together, splits or misspells words in "
                f"{percent(share)} of the page's text.",
                sample=page.broken_sample,
                share=share,
                value=share,
                threshold=FAILING_SHARE,
            )
            yield page.number, finding


RULE = Rule(
    name="broken-words",
    summary="The output has the page's letters, but not its words.",
    why="A converter that misjudges the gaps runs words together or splits them. Some drop "
    "accents, or put vowel signs on the wrong letter.",
    remedy="Try another converter, or change its threshold for a space. OCR is not needed.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.CHARACTERS,
    ask_for=None,
    check_conversion=_check,
)
