from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.encoding.legacy_fonts import legacy_text
from textlayer.model.findings import Action, Blame, Finding
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import (
    glyph_findings,
    severity_of_share,
    share_of_page,
)
from textlayer.rules._rule import Rule


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    found = list(legacy_text(page))
    share = sum(share_of_page(page, placements) for _, placements in found)
    for legacy, placements in found:
        message = f"The {legacy.name} encoding is used for {{amount}}."
        yield from glyph_findings(
            RULE, page, placements, severity_of_share(share, settings), message
        )


RULE = Rule(
    name="legacy-font",
    summary="A font from before Unicode draws one script on the codes of another.",
    why="Fonts such as Kruti Dev, Preeti, Bijoy, VNI and Zawgyi put their own letters on "
    "codes that mean something else. The page looks right, but Hindi, say, copies as a "
    "soup of Latin letters.",
    remedy="Run the extracted text, in drawing order, through a converter for the encoding that "
    "the finding names. That is exact, where OCR is not. Or ask for the source in a "
    "Unicode font.",
    action=Action.REVIEW,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    symptom="The text is in an old kind of font, and copies as letters of another alphabet.",
    ask_for="the original file (such as the Word document), with the name of its font",
    check_page=_check,
)
