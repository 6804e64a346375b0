from collections.abc import Iterator
from dataclasses import replace

from textlayer.config.settings import Settings
from textlayer.evidence.encoding.mojibake import find_mojibake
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
    found = list(find_mojibake(page))
    share = sum(share_of_page(page, each.placements) for each in found)
    for each in found:
        message = f"Text in {each.actual} is read as {each.declared}, which garbles {{amount}}."
        severity = severity_of_share(share, settings)
        for finding in glyph_findings(RULE, page, each.placements, severity, message):
            yield replace(finding, shows=each.mended(finding.sample or ""))


RULE = Rule(
    name="mojibake",
    summary="Text copies as strings of accented letters and signs.",
    why="The text's bytes are in one encoding, such as Cyrillic, Chinese or UTF-8, but the "
    "font declares them to be Western European. Every extractor then gives the wrong "
    "letters.",
    remedy="Nothing is lost, so OCR is not needed. Encode the extracted text in the declared "
    "encoding and decode it in the real one: the finding names both. Or ask for a new "
    "export.",
    action=Action.REVIEW,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
