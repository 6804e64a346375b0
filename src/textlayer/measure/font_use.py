"""Counts each font's glyphs page by page, and adds them up into the font table."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from textlayer.evidence.characters import font_rows
from textlayer.evidence.printable import unprintable_alphabet
from textlayer.model.findings import Verdict
from textlayer.model.fonts import FontReport, Route, ToUnicode
from textlayer.model.glyphs import REPLACEMENT, Font
from textlayer.model.page import Page


class FontUse(NamedTuple):
    """One font on one page."""

    page: int
    id: str
    name: str
    type: str
    embedded: bool
    encoding: str
    to_unicode: ToUnicode
    routes: tuple[Route, ...]
    glyphs: int
    unmapped: int
    unprintable: int


def font_uses(page: Page) -> tuple[FontUse, ...]:
    drawn = np.bincount(font_rows(page), minlength=len(page.fonts)).tolist()
    uncovered = {glyph.font for glyph in page.glyphs if not glyph.in_to_unicode}
    unmapped: Counter[Font] = Counter()
    unprintable: Counter[Font] = Counter()
    in_own_cmap = set()
    if lost := unprintable_alphabet(page):
        for glyph, count in zip(page.glyphs, page.counts.tolist(), strict=True):
            if not lost.isdisjoint(glyph.text):
                unprintable[glyph.font] += count
            if REPLACEMENT in glyph.text:
                unmapped[glyph.font] += count
                if glyph.glyph_id in glyph.font.source.own_cmap():
                    in_own_cmap.add(glyph.font)
    return tuple(
        FontUse(
            page.number,
            font.id,
            font.name,
            font.type,
            font.embedded,
            font.encoding,
            ToUnicode.PARTIAL
            if font in uncovered and font.to_unicode is ToUnicode.COMPLETE
            else font.to_unicode,
            (*font.routes, Route.FONT_CMAP) if font in in_own_cmap else font.routes,
            glyphs,
            unmapped.get(font, 0),
            unprintable.get(font, 0),
        )
        for font, glyphs in zip(page.fonts, drawn, strict=True)
    )


def font_table(uses: Iterable[FontUse]) -> tuple[FontReport, ...]:
    """The fonts in order of first use. `uses` come in page order."""
    by_id: defaultdict[str, list[FontUse]] = defaultdict(list)
    for use in uses:
        by_id[use.id].append(use)
    return tuple(map(_added_up, by_id.values()))


def _added_up(uses: list[FontUse]) -> FontReport:
    first = uses[0]
    glyphs = sum(use.glyphs for use in uses)
    partial = any(use.to_unicode is ToUnicode.PARTIAL for use in uses)
    return FontReport(
        id=first.id,
        name=first.name,
        type=first.type,
        embedded=first.embedded,
        encoding=first.encoding,
        to_unicode=ToUnicode.PARTIAL if partial else first.to_unicode,
        routes=max((use.routes for use in uses), key=len),
        glyphs=glyphs,
        unmapped=sum(use.unmapped for use in uses),
        printable_ratio=round(1 - sum(use.unprintable for use in uses) / max(1, glyphs), 4),
        pages=tuple(dict.fromkeys(use.page for use in uses)),
        verdict=Verdict.ERROR,  # until it is decided
    )
