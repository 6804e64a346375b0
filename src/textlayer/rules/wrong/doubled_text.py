from collections.abc import Iterator
from dataclasses import replace

from textlayer.config.settings import Settings
from textlayer.evidence.characters import uses
from textlayer.evidence.encoding.actual_text import both_readings
from textlayer.evidence.excerpts import excerpt
from textlayer.evidence.layout.doubling import repeated_by_mupdf, repeats
from textlayer.evidence.shapes.alphabet import MATHS_LETTERS, is_doubled_maths
from textlayer.evidence.text import glyph_count
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import ActualText, Mask
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._glyph_findings import (
    glyph_findings,
    page_finding,
    severity_of_share,
    share_of_page,
)
from textlayer.rules._rule import Rule

NOTICEABLE_SHARE = 0.05  # of a page; less is a label or a heading with a shadow
NOTICEABLE_GLYPHS = 8
NOTICEABLE_REPEATS = 0.015  # of a page, in letters within words: about a tenth of the words


def _severity(page: Page, affected: Mask) -> Severity:
    least = max(NOTICEABLE_GLYPHS, NOTICEABLE_SHARE * glyph_count(page))
    return Severity.WARNING if affected.sum() >= least else Severity.INFO


def _quoting_both(finding: Finding) -> Finding:
    """The two copies of a line may be far apart in the text, so each is quoted."""
    if not finding.sample:
        return finding
    once, twice = finding.sample, f"{finding.sample} … {finding.sample}"
    return replace(finding, sample=twice, shows=once, marks=((len(twice) - len(once), len(twice)),))


def _mupdf_finding(page: Page, spans: list[ActualText], count: int) -> Finding:
    noticeable = count >= max(NOTICEABLE_GLYPHS, NOTICEABLE_REPEATS * glyph_count(page))
    severity = Severity.WARNING if noticeable else Severity.INFO
    message = f"MuPDF gives {counted(count, 'letter')} twice."
    affected, _, _ = both_readings(page, spans)
    _, says, _ = both_readings(page, [*page.actual_texts, *spans])
    _, shows, _ = both_readings(page, page.actual_texts)
    quoted = excerpt(page, affected, says=says, shows=shows)
    return page_finding(RULE, page, affected, severity, message, quoted)


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if lengthened := repeated_by_mupdf(page):
        yield _mupdf_finding(page, *lengthened)
    if uses(page, *MATHS_LETTERS):
        twice = page.where(lambda glyph: is_doubled_maths(glyph.text))
        message = "The font maps a letter to two of itself, in {amount}."
        yield from glyph_findings(RULE, page, twice, _severity(page, twice), message)
    if (repeated := repeats(page)) is None:
        return
    placements = page.placements
    said = repeated & placements.said
    severity = _severity(page, said)
    # A repeated line can be read. "BBoolldd" and "1122" cannot.
    interleaved = said[1:] & (placements.glyph[1:] == placements.glyph[:-1]) & ~said[:-1]
    if severity is Severity.WARNING:
        severity = severity_of_share(share_of_page(page, interleaved), settings)
    message = "Text is drawn twice in one place, so {amount} are repeats."
    for finding in glyph_findings(RULE, page, said, severity, message):
        yield finding if 2 * interleaved.sum() > said.sum() else _quoting_both(finding)
    message = "Letters are overprinted, and some extractors give each twice: {amount}."
    dropped = repeated & ~placements.said
    yield from glyph_findings(RULE, page, dropped, Severity.INFO, message)


RULE = Rule(
    name="doubled-text",
    summary="Some text copies twice.",
    why="Fake bold, shadows and stacked OCR layers draw the same text twice in one place. A "
    "reader sees it once, but many extractors give both copies, which inflates word "
    "counts. In Indic and Arabic text, MuPDF also repeats letters that come from ActualText.",
    remedy="Drop repeats by position, as dedupe_chars in pdfplumber does, or use an extractor "
    "that does so itself. Where OCR was run twice, strip the older layer. Where MuPDF "
    "repeats letters, use pdftotext.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
