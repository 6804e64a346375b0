"""How much wrong or lost glyphs harm a page's words and numbers."""

from typing import NamedTuple

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.characters import font_rows, glyphs_at
from textlayer.evidence.counting.spoilt_words import share_of_words
from textlayer.evidence.figures import running_text
from textlayer.evidence.layout.labels import MARKER_SIZE, list_labels
from textlayer.evidence.text import line_numbers, words
from textlayer.model.findings import Severity
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page
from textlayer.model.wording import percent
from textlayer.rules._glyph_findings import severity_of_share, share_of_page

# A word has about five letters, but wrong ones often share a word.
WORDS_PER_WRONG_SHARE = 2
FEWEST_LOST_DIGITS = 4
LOST_DIGIT_SHARE = 0.01  # of a page
PROSE_LETTERS = 20  # in a line
WORD_LETTERS = 2


class Harm(NamedTuple):
    severity: Severity
    value: float
    threshold: float
    remark: str
    """A sentence on the words that are spoilt, if it is they that fail the page."""


def harm(page: Page, share: float, in_words: Mask, settings: Settings) -> Harm:
    """A page fails for its share of wrong characters, or for twice that share of its words."""
    limit, severity = settings.thresholds.wrong_share, severity_of_share(share, settings)
    if severity is not Severity.ERROR:
        spoilt, word_limit = share_of_words(page, in_words), WORDS_PER_WRONG_SHARE * limit
        if spoilt >= word_limit:
            sentence = f" In all, {percent(spoilt)} of the page's words copy wrongly."
            return Harm(Severity.ERROR, spoilt, word_limit, sentence)
    return Harm(severity, share, limit, "")


def loses_numbers(page: Page, digits: Mask) -> bool:
    """Whether these lost digits are the page's numbers, and not a page number or a few markers."""
    if np.count_nonzero(digits) < FEWEST_LOST_DIGITS:
        return False
    digits = running_text(page, digits & ~list_labels(page))
    if len(glyphs_at(page, digits)) <= 1:
        return False
    if share_of_page(page, digits) >= LOST_DIGIT_SHARE:
        return True
    # However few they are, they may be most of the digits in its prose.
    prose = in_prose(page)
    kept = int(np.count_nonzero(prose & page.where_text(str.isdecimal)))
    return bool(np.count_nonzero(digits & prose) >= max(FEWEST_LOST_DIGITS, kept))


def in_prose(page: Page) -> Mask:
    """The placements of full size on lines of running words."""
    line, size = line_numbers(page), page.sizes
    prose: Mask = (np.bincount(line, page.where_text(str.isalpha)) >= PROSE_LETTERS)[line]
    return prose & (size >= MARKER_SIZE * float(np.median(size)))


def inside_words(page: Page, affected: Mask) -> Mask:
    """Those of some placements that stand among letters of their own font, outside figures."""
    letters = page.where(lambda glyph: glyph.text[:1].isalpha())
    stretch = np.cumsum(
        np.append(True, np.diff(font_rows(page)) != 0)
        | (page.placements.breaks > 0)
        | (words(page).starts & ~np.append(False, affected[:-1]))
    )
    return running_text(page, affected & (np.bincount(stretch, letters) >= WORD_LETTERS)[stretch])
