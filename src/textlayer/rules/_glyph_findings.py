"""Findings about some of a page's glyphs."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.characters import font_rows
from textlayer.evidence.excerpts import Excerpt, excerpt
from textlayer.evidence.text import glyph_count
from textlayer.model.findings import Finding, Severity
from textlayer.model.glyphs import Font, Mask
from textlayer.model.page import Page
from textlayer.model.wording import counted, percent
from textlayer.rules._rule import Rule


def by_font(page: Page, affected: Mask) -> Iterator[tuple[Font, Mask]]:
    if affected.any():
        fonts = font_rows(page)
        for index in np.flatnonzero(np.bincount(fonts[affected])).tolist():
            yield page.fonts[index], affected & (fonts == index)


def share_of_page(page: Page, affected: Mask) -> float:
    return round(min(1.0, int(np.count_nonzero(affected)) / max(1, glyph_count(page))), 4)


def severity_of_share(share: float, settings: Settings) -> Severity:
    """For the share of a whole page that is wrong, whichever fonts it is spread over."""
    return Severity.ERROR if share >= settings.thresholds.wrong_share else Severity.WARNING


def glyph_findings(
    rule: Rule, page: Page, affected: Mask, severity: Severity, message: str, **details: Any
) -> Iterator[Finding]:
    """One for each font. `message` may hold `{amount}`, as in "12 characters (3% of the page)"."""
    for font, placements in by_font(page, affected):
        facts = described(page, font, placements, excerpt(page, placements), message)
        yield rule.finding(severity, **facts, **details)


def page_finding(
    rule: Rule,
    page: Page,
    affected: Mask,
    severity: Severity,
    message: str,
    quoted: Excerpt | None = None,
    **details: Any,
) -> Finding:
    """One finding for a fault that is no font's. It names the font that is hit most."""
    quoted = quoted or excerpt(page, affected)
    font = page.fonts[int(np.bincount(font_rows(page)[affected]).argmax())]
    facts = described(page, font, affected, quoted, message)
    return rule.finding(severity, **{**facts, "shows": quoted.shows, **details})


def described(
    page: Page, font: Font, placements: Mask, quoted: Excerpt, message: str
) -> dict[str, Any]:
    """What every finding says about one font's glyphs."""
    share, count = share_of_page(page, placements), int(np.count_nonzero(placements))
    amount = f"{counted(count, 'character')} ({percent(share)} of the page)"
    return {
        "message": message.format(amount=amount),
        "font": font.name,
        "font_id": font.id,
        "boxes": quoted.boxes,
        "sample": quoted.sample,
        "marks": quoted.marks,
        "share": share,
    }
