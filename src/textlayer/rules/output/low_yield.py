from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.counting.density import expected_paragraphs
from textlayer.evidence.text import PARAGRAPH_CHARACTERS
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Action, Severity
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._rule import Placed, Rule
from textlayer.rules.output._conversion_findings import fits


def _check(conversion: Conversion, settings: Settings) -> Iterator[Placed]:
    pages, floor = len(conversion.pages), settings.thresholds.min_mean_characters
    mean, expected = round(conversion.characters / pages, 1), expected_paragraphs(pages)
    coverage = conversion.coverage
    lost = coverage is not None and 1 - coverage >= settings.thresholds.missing_share
    faults = [p.expected.fault for p in conversion.pages if p.recovery and not fits(p.recovery)]
    # A heading that is a picture does not count, unless the PDF has no other text.
    unread = any(coverage is None or fault.severity is Severity.ERROR for fault in faults if fault)
    severity = Severity.ERROR if lost or unread else Severity.INFO
    ending = "." if lost or unread else ", but the PDF has little more."
    if mean < floor:
        message = f"The output has {mean:g} characters a page, under the floor of {floor:g}"
        yield None, RULE.finding(severity, message + ending, value=mean, threshold=floor)
    if conversion.paragraphs < expected:
        message = (
            f"The output has {counted(conversion.paragraphs, 'paragraph')} of over "
            f"{PARAGRAPH_CHARACTERS} characters, where {expected} are expected"
        )
        details = {"value": conversion.paragraphs, "threshold": expected}
        yield None, RULE.finding(severity, message + ending, **details)


RULE = Rule(
    name="low-yield",
    summary="The output holds little text for the PDF's length.",
    why="Converters exit 0 with an empty file, or with only a title. Markup, image links and "
    "base64 are not text. A short document that was converted whole is only noted.",
    remedy="Do not keep this output as the document. The findings on its pages say what to do.",
    action=Action.REVIEW,
    topic=Topic.COMPLETE,
    ask_for=None,
    check_conversion=_check,
)
