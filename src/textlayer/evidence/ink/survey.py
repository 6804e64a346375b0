"""What a page's pictures and paths amount to: nothing, artwork, labels or missing text."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from textlayer.evidence.ink.layout import PROSE_LENGTH
from textlayer.evidence.ink.lone_pictures import ink_as_shown
from textlayer.evidence.ink.margins import has_body
from textlayer.evidence.ink.picture_kind import Kind
from textlayer.evidence.ink.regions import find_regions
from textlayer.evidence.ink.render import InkRender, clearer, render_ink
from textlayer.evidence.ink.search_area import SearchArea, find_search_area
from textlayer.evidence.ink.unsaid import Unsaid, unsaid_text
from textlayer.evidence.text import character_count
from textlayer.model.findings import Box
from textlayer.model.glyphs import Mask, Paint
from textlayer.model.page import Page, once_per_page

# Under MIN_WORDS is a logo or a stray mark, and under SENTENCE_WORDS a title or a stamp.
MIN_WORDS, SENTENCE_WORDS, PARAGRAPH_WORDS = 2.5, 10, 30
MOSTLY, NEARLY_ALL = 0.5, 0.8
# A figure is missed from this many words, or the second if it holds little of the page's text.
FIGURE_WORDS, SMALL_FIGURE_WORDS = 20, 40
# A line this many of its heights long is a phrase. Shorter ones are ticks and one-word labels.
PHRASE_LENGTH = 7
# Letters taller than this share of the page's shorter side are a title's.
TITLE_HEIGHT = 1 / 50
# Lone letters and digits make no line. On invented scans they come to about 3% more words.
UNSEEN_WORDS = 1.03

# A blank scan has up to this share of specks, and this range of greys over most of it.
SPECKS, BLANK_RANGE = 0.002, 40
# The darkest that the paper of a scan is, and that of a page with nothing drawn on it.
SCANNED_PAPER, WHITE_PAPER = 128, 250


class Content(Enum):
    BLANK = auto()
    ARTWORK = auto()
    """Pictures or drawings with no text beyond what the page says."""
    DAMAGED = auto()
    """Neither blank nor artwork: a picture cannot be decoded, and what does show has no text."""
    LABELS = auto()
    """A few words, as in a logo, on a chart's axes or on signs in a photograph."""
    HEADING = auto()
    FIGURE = auto()
    """A screenshot, diagram, map or poster that says much."""
    PASSAGE = auto()
    """Prose or a table that is a small share of the page."""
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


@once_per_page
def survey(page: Page, missing_share: float) -> Survey | None:
    """None where cheap facts show that too little could be missing to matter."""
    area = find_search_area(page, missing_share)
    if area is None:
        return None if character_count(page) else Survey(Content.BLANK)
    render = _ink(page, area)
    unsaid = unsaid_text(page, area, render)
    lines = unsaid.lines
    has_words = lines.words.sum() >= MIN_WORDS and unsaid.share()
    content = _content(unsaid, missing_share) if has_words else Content.ARTWORK
    if content is Content.ARTWORK:
        if render.raster.damaged:
            return Survey(Content.DAMAGED)
        blank = not character_count(page) and _is_blank(render, unsaid.fills_page)
        return Survey(Content.BLANK if blank else Content.ARTWORK)
    return Survey(
        content=content,
        outlined=bool(2 * lines.letters[unsaid.outlined].sum() > lines.letters.sum()),
        share=round(unsaid.share(), 3),
        letters=round(float(lines.letters.sum())),
        words=round(UNSEEN_WORDS * float(lines.words.sum())),
        regions=tuple(unsaid.layout.regions()),
    )


def _ink(page: Page, area: SearchArea) -> InkRender:
    # The check of an OCR layer renders its page anyway.
    rows = None if (page.runs.paint == Paint.INVISIBLE).any() else area.rows
    if rows is not None and (ink := ink_as_shown(page, rows, area.why)):
        return clearer(page, area.why, ink, area.box, area.detail)
    return render_ink(page, area.why, area.box, area.detail, area.with_glyphs)


def _content(unsaid: Unsaid, missing_share: float) -> Content:
    lines = unsaid.lines
    if _are_labels_at_most(unsaid, missing_share):
        return Content.LABELS
    in_kind = {kind: np.zeros(len(lines), bool) for kind in Kind}
    possible = np.zeros(len(lines), bool)  # documents by their looks, whatever their setting
    regions = find_regions(unsaid)
    plain_figures = sum(region.is_plain_figure for region in regions)
    for region in regions:
        in_kind[region.kind(plain_figures > region.is_plain_figure)] |= region.members
        possible |= region.members & (region.scores.argmax() == Kind.DOCUMENT)
    document = in_kind[Kind.DOCUMENT]
    if _is_passage(unsaid, document):
        fails = unsaid.share(document) >= missing_share
        return Content.RUNNING_TEXT if fails else Content.PASSAGE
    headings = document if unsaid.share() == 1 else document & unsaid.headings
    if 2 * lines.words[headings].sum() >= max(2 * MIN_WORDS, lines.words.sum()):
        return Content.HEADING
    if _says_much(unsaid, document | in_kind[Kind.FIGURE], missing_share):
        return Content.FIGURE
    if lines.words[possible].sum() >= SENTENCE_WORDS and unsaid.share(possible) >= missing_share:
        return Content.FIGURE
    if not in_kind[Kind.PHOTOGRAPH].all():
        return Content.LABELS
    if lines.words.sum() < PARAGRAPH_WORDS:
        return Content.ARTWORK
    return Content.LABELS if has_body(unsaid.page) else Content.FIGURE


def _are_labels_at_most(unsaid: Unsaid, missing_share: float) -> bool:
    """Whether no kind of picture would make these words worth a warning. Kinds are costly."""
    words, every = unsaid.lines.words, np.ones(len(unsaid.lines), bool)
    return not (
        unsaid.share() >= missing_share
        or words[unsaid.headings].sum() >= MIN_WORDS
        or _is_passage(unsaid, every)
        or _says_much(unsaid, every, missing_share)
    )


def _is_passage(unsaid: Unsaid, chosen: Mask) -> bool:
    """A few short lines may be a legend, and a few large ones a title, unless there is no more."""
    lines, page = unsaid.lines[chosen], unsaid.page
    if unsaid.share() >= NEARLY_ALL or lines.words.sum() >= PARAGRAPH_WORDS:
        return bool(lines.words.sum() >= SENTENCE_WORDS)
    if has_body(page):
        lines = lines[lines.height < TITLE_HEIGHT * min(page.width, page.height)]
    in_prose = lines.words[lines.length >= PROSE_LENGTH * lines.height].sum()
    in_any = lines.words.sum() / (1 if unsaid.share(chosen) >= MOSTLY else 2)
    return bool(max(in_prose, in_any) >= SENTENCE_WORDS)


def _says_much(unsaid: Unsaid, chosen: Mask, missing_share: float) -> bool:
    """Whether a reader would miss these figures' words. Ticks and axis titles are no loss."""
    lines, share = unsaid.lines, unsaid.share()
    if share < MOSTLY:
        phrases = (lines.length >= PHRASE_LENGTH * lines.height) & ~unsaid.layout.turned()
        chosen = chosen & (phrases | unsaid.layout.cells() if share >= missing_share else phrases)
    least = FIGURE_WORDS if share >= missing_share else SMALL_FIGURE_WORDS
    return bool(lines.words[chosen].sum() >= least)


def _is_blank(render: InkRender, scanned: bool) -> bool:
    pixels = render.raster.pixels
    if not scanned:
        return bool(pixels.min() >= WHITE_PAPER)
    if np.count_nonzero(render.mask) > SPECKS * render.mask.size or len(render.lines):
        return False
    darkest, lightest = np.percentile(pixels[::8, ::8], (2, 98))
    return bool(lightest - darkest <= BLANK_RANGE and lightest >= SCANNED_PAPER)
