"""The finding that the rules about hidden text share."""

from typing import Any

import numpy as np

from textlayer.evidence.excerpts import stretch_boxes
from textlayer.evidence.text import glyph_count, words
from textlayer.evidence.word_count import count_text
from textlayer.model.findings import Finding, Severity
from textlayer.model.glyphs import Break, Ints, Mask
from textlayer.model.page import Page
from textlayer.model.wording import counted
from textlayer.rules._rule import Rule

QUOTED_GLYPHS = 120  # a sentence: enough to see what hidden text is for


def hidden_finding(
    rule: Rule,
    page: Page,
    hidden: Mask,
    severity: Severity,
    how: str,
    quote: bool = True,
    **details: Any,
) -> Finding:
    """`how` ends the sentence "12 words are ..."."""
    rows, count = np.flatnonzero(hidden), word_count(page, hidden)
    unsaid = np.count_nonzero(hidden & ~words(page).inked)
    return rule.finding(
        severity,
        f"{counted(count, 'word')} {'is' if count == 1 else 'are'} {how}.",
        boxes=stretch_boxes(page, rows),
        sample=_text(page, rows[:QUOTED_GLYPHS]) if quote else None,
        share=round(len(rows) / int(glyph_count(page) + unsaid), 4),
        words=count,
        **details,
    )


def word_count(page: Page, hidden: Mask) -> int:
    """A character counts as a word in the scripts that have no spaces. Junk counts as well."""
    text = _text(page, np.flatnonzero(hidden))
    return sum(count_text(text).sound) or max(1, len(text.split()))


def _text(page: Page, rows: Ints) -> str:
    placements = page.placements
    apart = (np.diff(rows, prepend=-2) > 1) | (placements.breaks[rows] != Break.NONE)
    glyphs = zip(placements.glyph[rows].tolist(), apart.tolist(), strict=True)
    return "".join(" " * gap + page.glyphs[glyph].copied for glyph, gap in glyphs).strip()
