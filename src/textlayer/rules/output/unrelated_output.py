from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Action, Severity
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Placed, Rule


def _check(conversion: Conversion, settings: Settings) -> Iterator[Placed]:
    if conversion.unrelated:
        message = "The output has hardly a phrase of the PDF's text."
        yield None, RULE.finding(Severity.ERROR, message)


RULE = Rule(
    name="unrelated-output",
    summary="The output is not the text of this PDF.",
    why="A mixed-up name or a stale cache gives another document's text, which reads well and "
    "is of a likely length. A converter that misreads every word looks the same.",
    remedy="See that the two files belong together, then convert the PDF again.",
    action=Action.REVIEW,
    topic=Topic.COMPLETE,
    ask_for=None,
    check_conversion=_check,
)
