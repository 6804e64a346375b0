"""A page's share of the translation pre-flight."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textlayer.evidence.boxes import centred_in
from textlayer.evidence.characters import font_rows
from textlayer.evidence.counting.page_numbers import Candidates, margin_numbers
from textlayer.evidence.counting.word_count import Count, count_placements
from textlayer.evidence.excerpts import MAX_BOXES
from textlayer.evidence.hidden.layers import switched_off
from textlayer.evidence.hidden.text import hidden_placements, unseen_text
from textlayer.model.findings import Finding, Severity
from textlayer.model.glyphs import Font, Mask
from textlayer.model.page import Page
from textlayer.model.preflight import Topic, Volume
from textlayer.rules import all_rules
from textlayer.rules._estimates import is_estimate
from textlayer.rules.file import portfolio, xfa_placeholder

_STAND_INS = (portfolio.RULE.name, xfa_placeholder.RULE.name)  # nobody translates the notice
GARBLING_SHARE = 0.5  # of a font's text; with more of it wrong, even its spaces cannot be believed


@dataclass(frozen=True)
class PageVolume:
    volume: Volume
    characters: Counter[str]
    """How often each occurs in the trusted text."""
    margin_numbers: Candidates


def measure_volume(page: Page, findings: Sequence[Finding]) -> PageVolume:
    if any(finding.rule in _STAND_INS for finding in findings):
        return PageVolume(Volume(), Counter(), margin_numbers(page))
    doubts = [finding for finding in findings if _casts_doubt(finding)]
    suspect = np.zeros(len(page.placements), bool)
    for finding in doubts:
        suspect |= _reach(page, finding)
    failing = {finding.font_id for finding in doubts if _is_garbling(page, finding)}
    garbled = {font for font in page.fonts if font.id in failing}
    unseen = _unseen(page)
    shown = count_placements(page, ~unseen, suspect, garbled)
    hidden = [_count_hidden(page, unseen, garbled)]
    if in_layers := switched_off(page):
        hidden.append(_count_hidden(*in_layers, garbled))
    pictured = [finding for finding in findings if is_estimate(finding)]
    pictured_words = sum(finding.words or 0 for finding in pictured)
    pictured_letters = sum(finding.characters or 0 for finding in pictured)
    is_rough = any(shown.suspect) and (
        shown.is_respaced or bool(garbled) or any(f.severity is Severity.ERROR for f in doubts)
    )
    volume = Volume(
        trusted_words=shown.sound.words,
        trusted_characters=shown.sound.characters,
        suspect_words=shown.suspect.words,
        suspect_characters=shown.suspect.characters,
        hidden_words=sum(count.words for count in hidden),
        hidden_characters=sum(count.characters for count in hidden),
        estimated_words=pictured_words,
        estimated_characters=pictured_letters,
        characters_without_spaces=shown.without_spaces + pictured_letters,
        characters_with_spaces=shown.with_spaces + pictured_letters + pictured_words,
        suspect_is_estimate=is_rough,
        is_estimate=is_rough or bool(pictured_words),
    )
    return PageVolume(volume, _characters(page, ~(suspect | unseen)), margin_numbers(page))


def _unseen(page: Page) -> Mask:
    """An invisible copy of the visible text is among it, so that nothing is quoted for twice."""
    found = unseen_text(page)
    return hidden_placements(page) | found.echo if found else page.placements.clipped


def _count_hidden(page: Page, hidden: Mask, garbled: set[Font]) -> Count:
    if not hidden.any():
        return Count(0, 0)
    return count_placements(page, hidden, np.zeros_like(hidden), garbled).sound


def _casts_doubt(finding: Finding) -> bool:
    topic = all_rules()[finding.rule].topic
    if topic is Topic.OTHER:
        return finding.severity is Severity.ERROR
    return topic in (Topic.CHARACTERS, Topic.READING_ORDER) and finding.is_fault


def _in_font(page: Page, finding: Finding) -> Mask:
    """All placements, if the finding names no font."""
    named = np.array([finding.font_id in (None, font.id) for font in page.fonts], bool)
    return named[font_rows(page)]


def _is_garbling(page: Page, finding: Finding) -> bool:
    in_font = int(np.count_nonzero(_in_font(page, finding)))
    return (finding.share or 0) * len(page.placements) > GARBLING_SHARE * in_font


def _reach(page: Page, finding: Finding) -> Mask:
    """A failure puts all of its font in doubt, and a smaller flaw the places that it lists."""
    in_font = _in_font(page, finding)
    if finding.severity is Severity.ERROR or not 0 < len(finding.boxes) < MAX_BOXES:
        return in_font
    return in_font & centred_in(finding.boxes, page.placements.boxes)


def _characters(page: Page, trusted: Mask) -> Counter[str]:
    counts = np.bincount(page.placements.glyph[trusted], minlength=len(page.glyphs)).tolist()
    characters: Counter[str] = Counter()
    for glyph, count in zip(page.glyphs, counts, strict=True):
        for character in glyph.text:
            characters[character] += count
    return characters
