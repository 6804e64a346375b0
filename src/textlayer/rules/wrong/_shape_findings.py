"""Findings that say what their glyphs show."""

from collections.abc import Iterator
from typing import Any

from textlayer.evidence.excerpts import excerpt
from textlayer.evidence.shapes.reading import shown_text, wrong_glyphs
from textlayer.model.findings import Finding, Severity
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page
from textlayer.rules._glyph_findings import by_font, described
from textlayer.rules._rule import Rule


def shape_findings(
    rule: Rule, page: Page, affected: Mask, severity: Severity, message: str, **details: Any
) -> Iterator[Finding]:
    for font, placements in by_font(page, affected):
        quoted = excerpt(page, placements)
        yield rule.finding(
            severity,
            **described(page, font, placements, quoted, message),
            shows=shown_text(page, quoted.rows),
            wrong_glyphs=wrong_glyphs(page, placements),
            **details,
        )
