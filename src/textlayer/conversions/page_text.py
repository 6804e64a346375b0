"""Sorts a page's text by what an output owes it, while the page's facts are at hand."""

import numpy as np

from textlayer.config.settings import Settings
from textlayer.conversions.faults import is_wrong_text
from textlayer.decide.quoting import may_quote
from textlayer.evidence.characters import font_rows
from textlayer.evidence.hidden.text import hidden_placements
from textlayer.evidence.right_to_left import extracted, has_right_to_left
from textlayer.evidence.text import line_numbers, text_pieces, word_numbers
from textlayer.model.conversion import PageText, PageWithText
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page
from textlayer.model.report import PageReport

# Running heads, folios and stamps lie within these shares of the page's height and width.
HEAD_MARGIN = 0.13
SIDE_MARGIN = 0.08


def with_text(report: PageReport, page: Page, settings: Settings) -> PageWithText:
    text = _sorted_text(page, report) if len(page.placements) else PageText()
    return PageWithText(**vars(report), text=text, quotable=may_quote(page, settings))


def _sorted_text(page: Page, report: PageReport) -> PageText:
    hidden = hidden_placements(page)
    suspect = _suspect(page, report) & ~hidden
    if has_right_to_left(page) and not (hidden | suspect).any():
        return PageText(extracted(page))  # since drawing order may be back to front
    margins = _in_margins(page) & ~hidden & ~suspect
    texts = [glyph.copied if suspect.any() else glyph.text for glyph in page.glyphs]
    pieces = text_pieces(page, 0, len(page.placements), texts)
    for row in np.flatnonzero(page.placements.clipped).tolist():  # some extractors keep these
        pieces[row] = " " * bool(page.placements.breaks[row]) + texts[page.placements.glyph[row]]
    parts = (~(hidden | suspect | margins), margins, hidden, suspect)
    return PageText(*(_joined(pieces, part) for part in parts))


def _joined(pieces: list[str], chosen: Mask) -> str:
    edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).reshape(-1, 2)
    return "\n".join("".join(pieces[start:stop]) for start, stop in edges.tolist())


def _suspect(page: Page, report: PageReport) -> Mask:
    """Whole words, so that one wrong letter does not leave two trusted halves."""
    fonts = {finding.font_id for finding in report.findings if is_wrong_text(finding)}
    failing = np.array([None in fonts or font.id in fonts for font in page.fonts])
    word = word_numbers(page)
    suspect: Mask = (np.bincount(word, failing[font_rows(page)]) > 0)[word]
    return suspect


def _in_margins(page: Page) -> Mask:
    placements = page.placements
    inside = np.abs(placements.y - page.height / 2) < (0.5 - HEAD_MARGIN) * page.height
    inside &= np.abs(placements.x - page.width / 2) < (0.5 - SIDE_MARGIN) * page.width
    line = line_numbers(page)
    outside: Mask = (np.bincount(line, inside) == 0)[line]
    return outside
