"""What a page's pictures and paths amount to: nothing, artwork, labels or missing text."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from textlayer.evidence.ink.render import InkRender, render_ink
from textlayer.evidence.ink.search_area import find_search_area
from textlayer.evidence.ink.unsaid import Unsaid, unsaid_text
from textlayer.evidence.text import character_count
from textlayer.model.findings import Box
from textlayer.model.page import Page

# Under MIN_WORDS is a logo or a stray mark, and under SENTENCE_WORDS a title or a stamp.
MIN_WORDS, SENTENCE_WORDS, PARAGRAPH_WORDS = 2.5, 10, 30
# Running text of this many words is more than a chart's legends or a dialog's prompts.
PASSAGE_WORDS = 75
MOSTLY, NEARLY_ALL = 0.5, 0.8
# Artwork, in multiples of the text's area, up to which a picture is only text, is text with a
# few marks, and is a banner.
BARE, PLAIN, PLAIN_HEADING = 0.03, 0.15, 0.5
# In this much artwork, a few words are a sign in a photograph, or marks that look like words.
BUSY = 30
# With this share of the words turned against the rest, short lines are a chart's.
AXIS_TITLES = 0.05
# Short lines, which could be labels, must be this many times the failing share to fail.
SHORT_LINE_ALLOWANCE = 1.5
# A picture that fills the page, with this share of the text, is a scan under a stamp.
SCAN_SHARE = 0.6

# Lone letters and digits make no line. On invented scans they come to about 3% more words.
UNSEEN_WORDS = 1.03

# A blank scan has up to this share of specks, and this range of greys over most of it.
SPECKS, BLANK_RANGE = 0.002, 40


class Content(Enum):
    BLANK = auto()
    ARTWORK = auto()
    """Pictures or drawings with no text beyond what the page says."""
    DAMAGED = auto()
    """A picture cannot be decoded to its end, and what does show holds no text."""
    LABELS = auto()
    """A few words, as in a logo or on a chart."""
    HEADING = auto()
    MUCH_TEXT = auto()
    """Many labels, or running text that is a small share of the page."""
    RUNNING_TEXT = auto()


@dataclass(frozen=True)
class Survey:
    content: Content
    outlined: bool = False
    """Whether most of the unsaid text is paths and not pictures."""
    share: float = 0
    letters: int = 0
    words: int = 0
    regions: tuple[Box, ...] = ()


def survey(page: Page, missing_share: float) -> Survey | None:
    """None where cheap facts show that too little could be missing to matter."""
    key = (survey, missing_share)
    if key not in page.memo:
        page.memo[key] = _survey(page, missing_share)
    found: Survey | None = page.memo[key]
    return found


def _survey(page: Page, missing_share: float) -> Survey | None:
    area = find_search_area(page, missing_share)
    if area is None:
        return None if character_count(page) else Survey(Content.BLANK)
    unsaid = unsaid_text(page, area, render_ink(page, area.why, area.box, area.detail))
    lines = unsaid.lines
    if _is_wordless(unsaid):
        if unsaid.render.raster.damaged:
            return Survey(Content.DAMAGED)
        blank = not character_count(page) and _is_blank(unsaid.render, unsaid.fills_page)
        return Survey(Content.BLANK if blank else Content.ARTWORK)
    return Survey(
        content=_content(unsaid, missing_share),
        outlined=bool(2 * lines.letters[unsaid.outlined].sum() > lines.letters.sum()),
        share=round(unsaid.share(), 3),
        letters=round(float(lines.letters.sum())),
        words=round(UNSEEN_WORDS * float(lines.words.sum())),
        regions=tuple(unsaid.layout.regions()),
    )


def _is_wordless(unsaid: Unsaid) -> bool:
    words = unsaid.lines.words
    if words.sum() < MIN_WORDS or not unsaid.share():
        return True
    return bool(words.sum() < SENTENCE_WORDS and unsaid.artwork > BUSY)


def _content(unsaid: Unsaid, missing_share: float) -> Content:
    words, share = unsaid.lines.words, unsaid.share()
    if words.sum() >= SENTENCE_WORDS:
        if share >= missing_share:
            if _is_running_text(unsaid, missing_share):
                return Content.RUNNING_TEXT
            many = words.sum() >= 2 * SENTENCE_WORDS or share >= NEARLY_ALL
            if many or (unsaid.running | unsaid.flush).any():
                return Content.MUCH_TEXT
        if words.sum() >= PARAGRAPH_WORDS and words[unsaid.running].sum() >= PARAGRAPH_WORDS:
            return Content.MUCH_TEXT
    # Among many labels, a long line is a chart's title.
    if share == 1 or (
        2 * words[unsaid.headings].sum() > words.sum() and unsaid.artwork < PLAIN_HEADING
    ):
        return Content.HEADING
    return Content.LABELS


def _is_running_text(unsaid: Unsaid, missing_share: float) -> bool:
    """Whether enough text is a scan, prose or a table, and not the labels of a figure."""
    if unsaid.share() == 1:
        return True
    if unsaid.share(~unsaid.layout.tiled()) < missing_share:
        return False
    if unsaid.share() >= SCAN_SHARE and unsaid.fills_page:
        return True
    counted = ~unsaid.letterhead | unsaid.spans_page
    share = unsaid.share(counted)
    if share < missing_share:
        return False
    words, running, sentences, flush, turned = (
        unsaid.lines.words[which].sum()
        for which in (
            counted,
            unsaid.running,
            unsaid.sentences,
            unsaid.flush,
            unsaid.layout.turned(),
        )
    )
    if flush >= max(SENTENCE_WORDS, MOSTLY * words) and words >= 2 * SENTENCE_WORDS:
        return True
    if words >= PARAGRAPH_WORDS and unsaid.spans_page:
        return True
    mostly_running = running >= max(SENTENCE_WORDS, MOSTLY * words)
    if running >= PASSAGE_WORDS or sentences >= PARAGRAPH_WORDS:
        if mostly_running or share >= NEARLY_ALL:
            return True
        # Among a map's many labels, some stand in rows and columns by chance.
        plain = sentences >= PARAGRAPH_WORDS or unsaid.artwork < PLAIN_HEADING
        return bool(plain and unsaid.share(unsaid.running) >= missing_share)
    if turned >= AXIS_TITLES * words and unsaid.artwork >= BARE:
        return False
    if mostly_running and running >= PARAGRAPH_WORDS:
        return bool(max(share, running / words) >= NEARLY_ALL or unsaid.artwork < PLAIN)
    if mostly_running:  # a legend or a row of logos stacks as a short paragraph does
        prose = sentences > 0 and running >= NEARLY_ALL * words
        return bool(prose or unsaid.artwork < (PLAIN if sentences else BARE))
    # Short lines are a list or a form where little else is drawn, and labels otherwise.
    if words < 2 * SENTENCE_WORDS or share < SHORT_LINE_ALLOWANCE * missing_share:
        return False
    return unsaid.artwork < (PLAIN if words >= PASSAGE_WORDS else BARE)


def _is_blank(render: InkRender, scanned: bool) -> bool:
    if np.count_nonzero(render.mask) > SPECKS * render.mask.size * scanned or len(render.lines):
        return False
    tones = np.sort(render.raster.pixels[::8, ::8], axis=None)
    return bool(tones[-1 - len(tones) // 50] - tones[len(tones) // 50] <= BLANK_RANGE)
