from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Action, Blame, Severity
from textlayer.model.preflight import Topic
from textlayer.model.wording import percent
from textlayer.rules._rule import Placed, Rule

# Of a page's letters. Sound extractors differ on formulas and spaced-out headings.
WARNING_SHARE = 0.15
FAILING_SHARE = 0.3
# On a short page a few long words reach that share, so it takes as many letters, or half the page.
FAILING_LETTERS = 100
RUINED_SHARE = 0.5
LETTERS_PER_DOUBT = 6  # one space or accent that is in doubt in the PDF spoils a whole word


def _check(conversion: Conversion, settings: Settings) -> Iterator[Placed]:
    for page in conversion.pages:
        share = page.broken_share
        sure = share - LETTERS_PER_DOUBT * page.expected.doubted_share
        if page.words_reversed:
            message = f"{conversion.subject} has the words of its lines from last to first."
            yield page.number, RULE.finding(Severity.ERROR, message)
        elif sure >= WARNING_SHARE and not conversion.unrelated:
            limit = min(RUINED_SHARE, max(FAILING_SHARE, FAILING_LETTERS / max(1, page.trusted)))
            finding = RULE.finding(
                Severity.ERROR if sure >= limit else Severity.WARNING,
                f"{conversion.subject} runs together, splits or misspells words in "
                f"{percent(share)} of the page's text.",
                sample=page.broken_sample,
                share=share,
                value=share,
                threshold=round(limit, 4),
            )
            yield page.number, finding


RULE = Rule(
    name="broken-words",
    summary="The output has the page's letters, but not its words.",
    why="A converter that misjudges the gaps runs words together or splits them. Some drop "
    "accents, put vowel signs on the wrong letter, or reverse the order of right-to-left words.",
    remedy="Try another converter, or change its threshold for a space. OCR is not needed.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.CHARACTERS,
    ask_for=None,
    check_conversion=_check,
)
