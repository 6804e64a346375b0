"""Findings that say what their glyphs show, and how much harm that does."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from textlayer.config.settings import Settings
from textlayer.evidence.counting.spoilt_words import share_of_words
from textlayer.evidence.excerpts import excerpt
from textlayer.evidence.shapes.reading import shown_text, wrong_glyphs
from textlayer.model.findings import Finding, Severity
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page
from textlayer.model.wording import percent
from textlayer.rules._glyph_findings import by_font, described, severity_of_share
from textlayer.rules._rule import Rule

# A word has about five letters, but wrong ones often share a word.
WORDS_PER_WRONG_SHARE = 2


class Harm(NamedTuple):
    severity: Severity
    value: float
    threshold: float
    words: str
    """A sentence on the words that are spoilt, if it is they that fail the page."""


def harm(page: Page, share: float, in_words: Mask, settings: Settings) -> Harm:
    """A page fails for its share of wrong characters, or for twice that share of its words."""
    limit, severity = settings.thresholds.wrong_share, severity_of_share(share, settings)
    if severity is not Severity.ERROR:
        words, word_limit = share_of_words(page, in_words), WORDS_PER_WRONG_SHARE * limit
        if words >= word_limit:
            sentence = f" In all, {percent(words)} of the page's words copy wrongly."
            return Harm(Severity.ERROR, words, word_limit, sentence)
    return Harm(severity, share, limit, "")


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
