from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Action, Severity
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Placed, Rule


def _check(conversion: Conversion, settings: Settings) -> Iterator[Placed]:
    if conversion.called_debris:
        message = "The language model took a sample of the output for extraction debris."
        yield None, RULE.finding(Severity.ERROR, message, sample=conversion.sample)


RULE = Rule(
    name="second-opinion",
    summary="A language model found a sample of the output meaningless.",
    why="It is asked only if you name a server. Its answer can add this finding, and can "
    "clear none. Small models are often wrong.",
    remedy="Read the sample. If it is debris, try another converter.",
    action=Action.REVIEW,
    topic=Topic.CHARACTERS,
    ask_for=None,
    check_conversion=_check,
)
