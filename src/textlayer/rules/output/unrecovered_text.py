from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Action, Blame, Severity
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Placed, Rule
from textlayer.rules.output._conversion_findings import (
    falls_short,
    fits,
    fitting_words,
    recovery_phrase,
)


def _check(conversion: Conversion, settings: Settings) -> Iterator[Placed]:
    for page in conversion.pages:
        fault, recovery = page.expected.fault, page.recovery
        if not (fault and recovery and conversion.exists):
            continue
        if falls_short(recovery) or not fits(recovery):
            fewest, most = fitting_words(recovery)
            finding = RULE.finding(
                Severity.WARNING if fits(recovery) else fault.severity,
                f"The PDF does not give this text ({fault.rule}). {recovery_phrase(recovery)}",
                boxes=fault.boxes,
                value=recovery.found,
                threshold=fewest if recovery.found < recovery.shown else most,
            )
            yield page.number, finding


RULE = Rule(
    name="unrecovered-text",
    summary="The page shows text that is in neither the PDF's text layer nor the output.",
    why="The text is a picture, outlines or garbled, so only OCR can read it. The converter "
    "ran none, or what it wrote is far from the amount that the page shows.",
    remedy="Run OCR on these pages, and convert the result. Or switch on the converter's own OCR.",
    action=Action.OCR,
    blame=Blame.FILE,
    topic=Topic.COMPLETE,
    symptom="The page shows text that cannot be copied.",
    check_conversion=_check,
)
