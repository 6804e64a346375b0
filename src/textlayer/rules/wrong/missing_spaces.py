from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.spacing import run_together
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import Paint
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import glyph_findings, share_of_page
from textlayer.rules._rule import Rule

NOTICEABLE_SHARE = 0.015  # of a page: about one line


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if (affected := run_together(page)) is None:
        return
    noticeable = share_of_page(page, affected) >= NOTICEABLE_SHARE
    severity = Severity.WARNING if noticeable else Severity.INFO
    invisible = page.runs.paint[page.placements.run] == Paint.INVISIBLE
    message = "Words run together in {amount}."
    yield from glyph_findings(RULE, page, affected & ~invisible, severity, message)
    yield from glyph_findings(RULE, page, affected & invisible, severity, message, blame=Blame.FILE)


RULE = Rule(
    name="missing-spaces",
    summary="Words copy with no spaces between them.",
    why="The file has gaps in place of spaces, and these are narrower than extractors expect "
    "of a space. An OCR layer may have no gaps at all.",
    remedy="Lower the extractor's threshold for a space, such as word_margin in pdfminer.six or "
    "x_tolerance in pdfplumber. In an OCR layer, run OCR again.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
