from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Action, Blame
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Placed, Rule
from textlayer.rules.output._conversion_findings import loss_findings


def _check(conversion: Conversion, settings: Settings) -> Iterator[Placed]:
    return loss_findings(RULE, conversion, settings, ocr_layer=True)


RULE = Rule(
    name="skipped-ocr-layer",
    summary="The converter skipped the invisible text behind a scan.",
    why="These pages have had OCR already, and the result is sound. Some converters ignore "
    "invisible text, or take the page for a picture.",
    remedy="Use a converter that reads invisible text, such as pdftotext. No new OCR is needed.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.COMPLETE,
    ask_for=None,
    check_conversion=_check,
)
