from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Severity
from textlayer.rules._rule import Placed, Rule
from textlayer.rules.output._conversion_findings import fits, recovery_phrase


def _check(conversion: Conversion, settings: Settings) -> Iterator[Placed]:
    for page in conversion.pages:
        if page.recovery and page.recovery.found and fits(page.recovery):
            yield page.number, RULE.finding(Severity.INFO, recovery_phrase(page.recovery))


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
