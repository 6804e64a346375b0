"""Keeps words that are covered on the page out of a report, whichever rule would quote them."""

from dataclasses import replace

from textlayer.config.settings import Settings
from textlayer.evidence.hidden.text import covered_placements
from textlayer.model.findings import Finding
from textlayer.model.page import Page
from textlayer.rules.hidden import hidden_text


def may_quote(page: Page, settings: Settings) -> bool:
    """A quotation takes in the words around a fault, so a page is quoted freely or not at all."""
    return settings.quote_redacted or covered_placements(page) is None


def unquoted(finding: Finding) -> Finding:
    if finding.rule == hidden_text.RULE.name:  # it quotes hidden glyphs only, and no covered ones
        return finding
    return replace(finding, sample=None, shows=None, wrong_glyphs=())
