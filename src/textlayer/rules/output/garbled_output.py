from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Action, Severity
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Placed, Rule


def _check(conversion: Conversion, settings: Settings) -> Iterator[Placed]:
    for page in conversion.pages:
        if page.passed_through and (fault := page.expected.wrong):
            finding = RULE.finding(
                Severity.ERROR,
                f"The output repeats the PDF's wrong text ({fault.rule}). {fault.message}",
                action=fault.action,
                blame=fault.blame,
                font=fault.font,
                font_id=fault.font_id,
                boxes=fault.boxes,
                sample=fault.sample,
                shows=fault.shows,
                share=fault.share,
            )
            yield page.number, finding


RULE = Rule(
    name="garbled-output",
    summary="The output repeats text that is wrong in the PDF.",
    why="The converter copied what the page says, which is not what it shows.",
    remedy="Mend the PDF, usually by OCR, and convert it again. `textlayer check` gives the "
    "remedy for each fault.",
    action=Action.OCR,
    topic=Topic.CHARACTERS,
    symptom="Copying the text gives wrong characters.",
    check_conversion=_check,
)
