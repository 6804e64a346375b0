"""The findings of the rules about glyphs that extract as no real character."""

from collections.abc import Callable, Iterator

from textlayer.config.settings import Settings
from textlayer.evidence.lost_glyphs import lost_glyphs
from textlayer.model.findings import Finding, Severity
from textlayer.model.glyphs import Glyph
from textlayer.model.page import Page
from textlayer.rules._glyph_findings import (
    by_font,
    glyph_findings,
    severity_of_share,
    share_of_page,
)
from textlayer.rules._rule import Rule
from textlayer.rules._shape_findings import shape_findings

NOTICEABLE_SYMBOLS = 0.02  # of a page; fewer lost symbols outside words are only noted


def lost_glyph_findings(
    rule: Rule, page: Page, settings: Settings, concerns: Callable[[Glyph], bool], outcome: str
) -> Iterator[Finding]:
    """`outcome` ends the sentence "Copying gives ..."."""
    lost = lost_glyphs(page)
    if lost is None:
        return
    concerned = page.where(concerns) & (lost.in_text | lost.in_lines | lost.ornaments)
    for _, placements in by_font(page, concerned):
        if (in_text := placements & lost.in_text).any():
            yield from shape_findings(
                rule,
                page,
                in_text | placements & lost.in_lines,
                severity_of_share(lost.share, settings),
                f"Copying gives {outcome} for {{amount}}.",
                value=round(lost.share, 4),
                threshold=settings.thresholds.wrong_share,
            )
        else:
            noticeable = share_of_page(page, placements & lost.in_lines) >= NOTICEABLE_SYMBOLS
            severity = Severity.WARNING if noticeable else Severity.INFO
            message = f"Copying gives {outcome} for {{amount}}, all outside words."
            yield from glyph_findings(rule, page, placements, severity, message)
