from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Action, Blame, Severity
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._rule import Placed, Rule

# Converters rightly drop some numbers: those of lists, lines and footnotes, and a chart's scale.
# Only the loss of nearly all the others, or of several amounts, is sure to be a fault.
STRIPPED_SHARE = 0.8
STRIPPED_NUMBERS = 5
FAILING_AMOUNTS = 3


def _check(conversion: Conversion, settings: Settings) -> Iterator[Placed]:
    faults = [page.numbers for page in conversion.pages if page.numbers]
    counting = sum(numbers.lost_counting for numbers in faults)
    lost = sum(numbers.lost for numbers in faults) - counting
    stripped = lost >= max(STRIPPED_NUMBERS, STRIPPED_SHARE * (conversion.numbers - counting))
    for page in conversion.pages:
        if not (numbers := page.numbers) or conversion.unrelated or page.dropped:
            continue
        if numbers.changed:
            fails, count, what = True, numbers.changed, "changes"
        elif numbers.lost:
            fails = bool(numbers.cut_out or stripped or page.expected.wrong)
            fails |= numbers.lost_amounts >= FAILING_AMOUNTS
            count, what = numbers.lost, "leaves out"
        elif numbers.regrouped:
            fails, count, what = False, numbers.regrouped, "joins or splits"
        else:
            continue
        # Where the page's own text is from OCR, the output may be the better reading.
        finding = RULE.finding(
            Severity.ERROR if fails and not page.expected.ocr_layer else Severity.WARNING,
            f"{conversion.subject} {what} {count:,} of the page's "
            f"{counted(numbers.total, 'number')}.",
            sample=numbers.sample,
            shows=numbers.shows,
            value=count,
        )
        yield page.number, finding


RULE = Rule(
    name="changed-numbers",
    summary="Numbers in the output are not those on the page.",
    why="A language model may misread or invent a digit, and a converter may drop a decimal point "
    "or a minus sign. The text still reads well. Numbers that are only joined or split warn.",
    remedy="Try another converter, or correct the numbers from the page. OCR is not needed.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.CHARACTERS,
    ask_for=None,
    check_conversion=_check,
)
