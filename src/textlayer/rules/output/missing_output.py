from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Action, Severity
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Placed, Rule


def _check(conversion: Conversion, settings: Settings) -> Iterator[Placed]:
    if not conversion.exists:
        yield None, RULE.finding(Severity.ERROR, "No .md or .txt file has this PDF's name.")


RULE = Rule(
    name="missing-output",
    summary="The converter wrote no output for this file.",
    why="A batch converter that skips a file, or crashes on it, may still exit 0.",
    remedy="Convert the file again, and read the converter's log.",
    action=Action.REVIEW,
    topic=Topic.COMPLETE,
    ask_for=None,
    check_conversion=_check,
)
