"""Counts each font's glyphs page by page, and adds them up into the font table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from textlayer.evidence.excerpts import SAMPLE_GLYPHS
from textlayer.evidence.printable import unprintable_alphabet
from textlayer.evidence.text import copied_text
from textlayer.model.findings import Verdict
from textlayer.model.fonts import FontReport, Route, ToUnicode
from textlayer.model.glyphs import REPLACEMENT, Font, Glyph, Ints
from textlayer.model.page import Page
from textlayer.model.report import PageReport


class FontUse(NamedTuple):
    """One font on one page."""

    font: FontReport
    unprintable: int


def font_uses(page: Page) -> tuple[FontUse, ...]:
    said: dict[Font, list[tuple[Glyph, int]]] = {font: [] for font in page.fonts}
    for glyph, count in zip(page.glyphs, page.counts.tolist(), strict=True):
        if count:
            said[glyph.font].append((glyph, count))
    drawn_with = page.runs.font[page.placements.run]
    return tuple(
        _font_use(page, font, said[font], np.flatnonzero(drawn_with == index))
        for index, font in enumerate(page.fonts)
    )


def _font_use(page: Page, font: Font, said: list[tuple[Glyph, int]], rows: Ints) -> FontUse:
    unprintable = unprintable_alphabet(page)
    lost = [(g, n) for g, n in said if not unprintable.isdisjoint(g.text)] if unprintable else []
    unmapped = [(glyph, count) for glyph, count in lost if REPLACEMENT in glyph.text]
    to_unicode, routes = font.to_unicode, font.routes
    if to_unicode is ToUnicode.COMPLETE and not all(glyph.in_to_unicode for glyph, _ in said):
        to_unicode = ToUnicode.PARTIAL
    if any(glyph.glyph_id in font.source.own_cmap() for glyph, _ in unmapped):
        routes += (Route.FONT_CMAP,)
    opening = rows[:SAMPLE_GLYPHS]
    unbroken = int(np.count_nonzero(opening - np.arange(len(opening)) == opening[:1]))
    start = int(opening[0]) if unbroken else 0
    report = FontReport(
        id=font.id,
        name=font.name,
        type=font.type,
        embedded=font.embedded,
        encoding=font.encoding,
        to_unicode=to_unicode,
        routes=routes,
        glyphs=len(rows),
        unmapped=sum(count for _, count in unmapped),
        printable_ratio=1.0,
        sample=copied_text(page, start, start + unbroken),
        pages=(page.number,),
        verdict=Verdict.PASS,
    )
    return FontUse(report, sum(count for _, count in lost))


def font_table(uses: Iterable[FontUse], pages: Sequence[PageReport]) -> tuple[FontReport, ...]:
    """The fonts in order of first use. `uses` come in page order."""
    by_id: defaultdict[str, list[FontUse]] = defaultdict(list)
    for use in uses:
        by_id[use.font.id].append(use)
    verdicts: defaultdict[str | None, list[Verdict]] = defaultdict(list)
    for page in pages:
        for finding in page.findings:
            verdicts[finding.font_id].append(finding.severity.verdict)
    return tuple(_sum(uses, Verdict.worst(verdicts[id])) for id, uses in by_id.items())


def _sum(uses: list[FontUse], verdict: Verdict) -> FontReport:
    fonts = [use.font for use in uses]
    glyphs = sum(font.glyphs for font in fonts)
    partial = any(font.to_unicode is ToUnicode.PARTIAL for font in fonts)
    return replace(
        fonts[0],
        to_unicode=ToUnicode.PARTIAL if partial else fonts[0].to_unicode,
        routes=max((font.routes for font in fonts), key=len),
        glyphs=glyphs,
        unmapped=sum(font.unmapped for font in fonts),
        printable_ratio=round(1 - sum(use.unprintable for use in uses) / max(1, glyphs), 4),
        sample=max((font.sample for font in fonts), key=len),
        pages=tuple(dict.fromkeys(font.pages[0] for font in fonts)),
        verdict=verdict,
    )
