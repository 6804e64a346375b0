from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.figures import running_text
from textlayer.evidence.shapes.places import wrong_places
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Rule
from textlayer.rules.wrong._shape_findings import shape_findings


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    places = wrong_places(page)
    if places and places.numbers.any():
        only_labels = not running_text(page, places.numbers).any()
        severity = Severity.WARNING if only_labels else Severity.ERROR
        where = " in a figure" if only_labels else ""
        message = f"Copying changes numbers or their units{where}, through {{amount}}."
        yield from shape_findings(RULE, page, places.numbers, severity, message)


RULE = Rule(
    name="wrong-digits",
    summary="Numbers that you copy are not the numbers that the page shows.",
    why="The font's map gives one digit for another, gives a digit for a sign such as a minus, "
    "loses the sign, or turns a unit or a currency into another, such as μg into mg. "
    "The words around may be sound, so nothing looks amiss. One such number "
    "in prose or a table fails the page.",
    remedy="Do not use these numbers unchecked. Ask for the source file or a new export, or "
    "proofread each against the page. `textlayer fonts` lists the characters to look for.",
    action=Action.OCR,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    symptom="Numbers look right, but copy as other numbers.",
    check_page=_check,
)
