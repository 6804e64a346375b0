from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Action, Blame
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Placed, Rule
from textlayer.rules.output._conversion_findings import loss_findings


def _check(conversion: Conversion, settings: Settings) -> Iterator[Placed]:
    return loss_findings(RULE, conversion, settings, ocr_layer=False)


RULE = Rule(
    name="lost-text",
    summary="The converter lost text that the PDF has.",
    why="The text is sound in the PDF, and is not in the output. Converters drop pages, "
    "columns, tables and form fields without a word.",
    remedy="Try another converter, or other options. OCR is not needed.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.COMPLETE,
    ask_for=None,
    check_conversion=_check,
)
