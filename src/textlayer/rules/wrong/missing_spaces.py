from collections.abc import Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.excerpts import changing, excerpt, unchanged
from textlayer.evidence.layout.spacing import dropped_spaces, run_together
from textlayer.evidence.text import words
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._glyph_findings import glyph_findings, page_finding, share_of_page
from textlayer.rules._rule import Rule

NOTICEABLE_SHARE = 0.015  # of a page: about one line
FEWEST_DROPPED, DROPPED_SHARE = 3, 0.1  # of a page's words; fewer are a heading or a label


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if (dropped := dropped_spaces(page)) is not None:
        count = int(dropped.sum())
        noticeable = count >= max(FEWEST_DROPPED, DROPPED_SHARE * words(page).starts.sum())
        severity = Severity.WARNING if noticeable else Severity.INFO
        message = f"MuPDF leaves out {counted(count, 'space')} that the page shows between words."
        quoted = excerpt(page, dropped, says=changing(dropped, str.lstrip), shows=unchanged)
        yield page_finding(RULE, page, dropped, severity, message, quoted)
    if (affected := run_together(page)) is None:
        return
    noticeable = share_of_page(page, affected) >= NOTICEABLE_SHARE
    severity = Severity.WARNING if noticeable else Severity.INFO
    invisible = page.invisible
    message = "Words run together in {amount}."
    yield from glyph_findings(RULE, page, affected & ~invisible, severity, message)
    yield from glyph_findings(RULE, page, affected & invisible, severity, message, blame=Blame.FILE)


RULE = Rule(
    name="missing-spaces",
    summary="Words copy with no spaces between them.",
    why="The file has gaps in place of spaces, and these are narrower than extractors expect "
    "of a space. MuPDF takes no gap for a space in Korean, in Indic scripts and after Arabic's "
    "positional forms. An OCR layer may have no gaps at all.",
    remedy="Lower the extractor's threshold for a space, such as word_margin in pdfminer.six or "
    "x_tolerance in pdfplumber. In place of MuPDF, use pdftotext or pdfminer.six. An OCR layer "
    "must be made again.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
