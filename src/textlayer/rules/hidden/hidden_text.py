from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.characters import letter_weights
from textlayer.evidence.figures import MAX_EXCUSED_SHARE
from textlayer.evidence.hidden import harmless
from textlayer.evidence.hidden.suspects import Hiding
from textlayer.evidence.hidden.text import Unseen, all_unseen
from textlayer.evidence.hidden.wording import real_words, says_something, text_of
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
# anchor, and is only noted, unless it is two words and this share of the page.
MESSAGE_WORDS, MESSAGE_LETTERS, LONG_MESSAGE_LETTERS, NOTICEABLE_SHARE = 4, 12, 40, 0.1
CREDIT_WORDS = 4  # up to so many outside the body are a maker's credit or a watermark
LONG_BIT = 7  # glyphs
# On a page with little text, a few words are a large share. It takes this many to fail.
FAILING_WORDS = 12

_SAID = {
    Hiding.INVISIBLE: "drawn with no paint",
    Hiding.TRANSPARENT: "transparent",
    Hiding.BACKGROUND: "in the colour of the background",
    Hiding.TINY: "too small to read",
    Hiding.PILED: "piled up on one spot",
    Hiding.COVERED: "covered by something drawn later",
    Hiding.CUT_OUT: "outside the outline of the clipping area",
}
# MuPDF drops this text, so the page's text is right however much there is of it.
_UNSAID = {
    Hiding.CLIPPED: "outside the clipping area",
    Hiding.OFF_PAGE: "off the page",
    Hiding.LAYER_OFF: "in a layer that is switched off",
}


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    for unseen in all_unseen(page):
        kinds = np.bincount(unseen.hiding, minlength=Hiding.LAYER_OFF + 1)
        if kinds[list(_SAID)].any():
            yield from _said(unseen, settings.thresholds.hidden_share)
        for kind, how in _UNSAID.items():
            if kinds[kind] >= MIN_GLYPHS:
                hidden = apart = unseen.hiding == kind
                if kind != Hiding.LAYER_OFF:
                    apart = hidden & ~harmless.overflow(page) & ~harmless.trimmed(page)
                severity = Severity.WARNING if _matters(unseen, apart) else Severity.INFO
                yield hidden_finding(
                    RULE, unseen.page, hidden, severity, how, blame=Blame.EXTRACTOR
                )


def _said(unseen: Unseen, limit: float) -> Iterator[Finding]:
    """The kinds are weighed together, since a message may be split between them."""
    page = unseen.page
    said, tiny = np.isin(unseen.hiding, list(_SAID)), unseen.hiding == Hiding.TINY
    sentences = said & ~(tiny & harmless.labels(page)) if tiny.any() else said
    share = share_of_page(page, sentences) if sentences.any() else 0
    # Labels never fail a page, but so many of them could as well be a message.
    if share_of_page(page, tiny) <= MAX_EXCUSED_SHARE:
        said = sentences
    long = _letters_among(page, said & ~harmless.scraps(page)) >= LONG_MESSAGE_LETTERS
    if share >= limit and long and word_count(text_of(page, said)) >= FAILING_WORDS:
        severity = Severity.ERROR
    else:
        # Word draws text with a shadow or a glow as a picture, and says it invisibly.
        said &= ~(unseen.boxed.pictured & (unseen.hiding != Hiding.COVERED))
        severity = Severity.WARNING if _matters(unseen, said) else Severity.INFO
    for kind, how in _SAID.items():
        hidden = unseen.hiding == kind
        if (
            np.count_nonzero(hidden) >= MIN_GLYPHS
            or real_words(page, hidden)
            or _is_boxed_word(unseen, hidden)
        ):
            yield hidden_finding(RULE, page, hidden, severity, how, value=share, threshold=limit)


def _matters(unseen: Unseen, hidden: Mask) -> bool:
    """Whether a reader of the text would meet words that a reader of the page does not."""
    page = unseen.page
    if not hidden.any():
        return False
    if _is_boxed_word(unseen, hidden):
        return True
    hidden = _whole_words(page, hidden) & ~harmless.scraps(page)
    shown = says_something(page) & (unseen.hiding == Hiding.SHOWN)
    hidden &= ~harmless.shown_elsewhere(page, hidden, shown)
    letters, count = _letters_among(page, hidden), word_count(text_of(page, hidden))
    if letters >= LONG_MESSAGE_LETTERS:
        return True
    if not (hidden & ~harmless.outside_body(page)).any():
        return letters >= MESSAGE_LETTERS and count > CREDIT_WORDS
    said = hidden & words(page).inked & (unseen.hiding != Hiding.LAYER_OFF)
    return (letters >= MESSAGE_LETTERS and count >= MESSAGE_WORDS) or (
        real_words(page, said) >= 2 and share_of_page(page, said) >= NOTICEABLE_SHARE
    )


def _is_boxed_word(unseen: Unseen, hidden: Mask) -> bool:
    """A box that is fitted to a name or a number hides it on purpose. A page number is neither."""
    page, boxed = unseen.page, hidden & unseen.boxed.fitted
    if not boxed.any():
        return False
    in_body = _whole_words(page, boxed) & ~harmless.outside_body(page)
    return bool(real_words(page, boxed) or real_words(page, in_body, letters=2))


def _whole_words(page: Page, hidden: Mask) -> Mask:
    """Without the bits of words that partly show."""
    word = word_numbers(page)
    partly_shown = np.bincount(word, words(page).inked & ~hidden)[word] > 0
    # In a script without spaces a whole line is one word, so a long bit does count.
    long_bit = np.bincount(word, hidden)[word] >= LONG_BIT
    whole: Mask = hidden & (~partly_shown | long_bit | page.placements.clipped)
    return whole


def _letters_among(page: Page, chosen: Mask) -> int:
    return int(letter_weights(page)[page.placements.glyph[chosen]].sum())


RULE = Rule(
    name="hidden-text",
    summary="The file holds text that the page does not show.",
    why="Nobody who reads the page sees it, but a translator, a search index or a language model "
    "gets it along with the rest. It may be a leftover, or an instruction planted for a machine.",
    remedy="Read the hidden text, and drop it unless it belongs.",
    action=Action.REVIEW,
    blame=Blame.FILE,
    topic=Topic.HIDDEN,
    ask_for="a copy without the hidden text, or word on whether it belongs",
    check_page=_check,
)
