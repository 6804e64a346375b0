from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Action, Severity
from textlayer.rules._rule import Placed, Rule
from textlayer.rules.output._conversion_findings import falls_short, fits, recovery_phrase


def _check(conversion: Conversion, settings: Settings) -> Iterator[Placed]:
    for page in conversion.pages:
        recovery = page.recovery
        if recovery and recovery.found and fits(recovery) and not falls_short(recovery):
            message = recovery_phrase(recovery)
            yield page.number, RULE.finding(Severity.INFO, message, action=Action.EXTRACT)


RULE = Rule(
    name="recovered-text",
    summary="The converter read text that the PDF does not give, most likely by OCR.",
    why="The output has about as many well-formed words as the pages show. The words "
    "themselves cannot be compared, since the PDF does not have them.",
    remedy="Use the output. Check names and numbers that matter against the page.",
    action=None,
    ask_for=None,
    check_conversion=_check,
)
