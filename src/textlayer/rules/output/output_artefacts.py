from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.model.conversion import Conversion
from textlayer.model.findings import Action, Blame, Severity
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted, percent
from textlayer.rules._rule import Placed, Rule

FAILING_COUNT = 10  # fewer are bullets or symbols, however short the output


def _check(conversion: Conversion, settings: Settings) -> Iterator[Placed]:
    if not conversion.artefacts:
        return
    count = sum(artefact.count for artefact in conversion.artefacts)
    share = round(min(1.0, count / max(1, conversion.characters)), 4)
    limit = settings.thresholds.wrong_share
    kinds = ", ".join(counted(artefact.count, artefact.kind) for artefact in conversion.artefacts)
    in_file = not all(
        page.expected.printable and not page.expected.wrong for page in conversion.pages
    )
    finding = RULE.finding(
        Severity.ERROR if share >= limit and count >= FAILING_COUNT else Severity.WARNING,
        f"{conversion.subject} has {kinds}: {percent(share)} of its text.",
        blame=Blame.FILE if in_file else Blame.EXTRACTOR,
        sample=conversion.artefacts[0].sample,
        share=share,
        value=share,
        threshold=limit,
    )
    yield None, finding


RULE = Rule(
    name="output-artefacts",
    summary="The output has codes or signs where characters should be.",
    why="Converters write (cid:12), a glyph's name, U+FFFD or a control character where they "
    "cannot read a font.",
    remedy="Try another converter. If `textlayer check` fails the PDF, follow its advice.",
    action=Action.REVIEW,
    topic=Topic.CHARACTERS,
    ask_for=None,
    check_conversion=_check,
)
