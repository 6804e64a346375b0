from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.characters import letter_weights
from textlayer.evidence.figures import MAX_EXCUSED_SHARE
from textlayer.evidence.hidden.confirm import real_words
from textlayer.evidence.hidden.layers import switched_off
from textlayer.evidence.hidden.overflow import labels, overflow, trimmed
from textlayer.evidence.hidden.suspects import Way
from textlayer.evidence.hidden.text import unseen_text
from textlayer.evidence.text import word_numbers, words
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.rules._glyph_findings import share_of_page
from textlayer.rules._rule import Rule
from textlayer.rules.hidden._hidden_findings import hidden_finding, word_count

MIN_GLYPHS = 3  # fewer are stray marks, and are not reported
# A message has this many words and letters, or else many letters. Less is a placeholder or an
# anchor, and is only noted, unless it is this share of the page.
MESSAGE_WORDS, MESSAGE_LETTERS, LONG_MESSAGE_LETTERS, NOTICEABLE_SHARE = 4, 12, 40, 0.1
LONG_BIT = 7  # glyphs
# On a page with little text, a maker's credit is a large share. It takes this many words to fail.
FAILING_WORDS = 12

_HOW = {
    Way.INVISIBLE: "drawn with no paint",
    Way.TRANSPARENT: "transparent",
    Way.BACKGROUND: "in the colour of the background",
    Way.TINY: "too small to read",
    Way.COVERED: "covered by something drawn later",
    Way.CLIPPED: "outside the clipping area",
    Way.OFF_PAGE: "off the page",
}
_UNSAID = (Way.CLIPPED, Way.OFF_PAGE)


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if unseen := unseen_text(page):
        said = (unseen.ways > 0) & (unseen.ways != Way.REDACTED) & ~page.placements.clipped
        tiny = unseen.ways == Way.TINY
        sentences = said & ~(tiny & labels(page)) if tiny.any() else said
        share = share_of_page(page, sentences)
        # Labels never fail a page, but so many of them could as well be a message.
        if share_of_page(page, tiny) <= MAX_EXCUSED_SHARE:
            said = sentences
        limit = settings.thresholds.hidden_share
        for way, how in _HOW.items():
            hidden = unseen.ways == way
            if np.count_nonzero(hidden) < MIN_GLYPHS:
                continue
            if way in _UNSAID:
                severity = _severity_of_unsaid(page, hidden)
                yield hidden_finding(RULE, page, hidden, severity, how, blame=Blame.EXTRACTOR)
            else:
                severity = _severity(page, said, share, limit)
                quote = way is not Way.COVERED or settings.quote_redacted
                yield hidden_finding(
                    RULE, page, hidden, severity, how, quote, value=share, threshold=limit
                )
    if found := switched_off(page):
        whole, hidden = found
        severity = Severity.WARNING if _is_message(whole, hidden) else Severity.INFO
        how = "in a layer that is switched off"
        yield hidden_finding(RULE, whole, hidden, severity, how, blame=Blame.EXTRACTOR)


def _severity(page: Page, hidden: Mask, share: float, limit: float) -> Severity:
    long = _letters_among(page, hidden) >= LONG_MESSAGE_LETTERS
    if share >= limit and long and word_count(page, hidden) >= FAILING_WORDS:
        return Severity.ERROR
    noticeable = share >= NOTICEABLE_SHARE and real_words(page, hidden)
    return Severity.WARNING if noticeable or _is_message(page, hidden) else Severity.INFO


def _severity_of_unsaid(page: Page, hidden: Mask) -> Severity:
    """MuPDF drops this text, so the page's text is right however much there is of it."""
    apart = hidden & ~overflow(page) & ~trimmed(page)
    return Severity.WARNING if _is_message(page, apart) else Severity.INFO


def _is_message(page: Page, hidden: Mask) -> bool:
    """Junk, scattered letters and bits of words that partly show make none."""
    word = word_numbers(page)
    partly_shown = np.bincount(word, words(page).inked & ~hidden)[word] > 0
    # In a script without spaces a whole line is one word, so a long bit does count.
    long_bit = np.bincount(word, hidden)[word] >= LONG_BIT
    whole = hidden & (~partly_shown | long_bit | page.placements.clipped)
    letters = _letters_among(page, whole)
    enough_words = letters >= MESSAGE_LETTERS and word_count(page, whole) >= MESSAGE_WORDS
    return enough_words or letters >= LONG_MESSAGE_LETTERS


def _letters_among(page: Page, chosen: Mask) -> int:
    return int(letter_weights(page)[page.placements.glyph[chosen]].sum())


RULE = Rule(
    name="hidden-text",
    summary="The file holds text that the page does not show.",
    why="Nobody who reads the page sees it, but a translator, a search index or a language model "
    "gets it along with the rest. It may be a leftover, or an instruction planted for a machine.",
    remedy="Read the hidden text, and drop it unless it belongs. To be rid of all of it, run OCR "
    "on a picture of the page.",
    action=Action.REVIEW,
    blame=Blame.FILE,
    topic=Topic.HIDDEN,
    ask_for="a copy without the hidden text, or word on whether it belongs",
    check_page=_check,
)
