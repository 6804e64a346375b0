"""The everyday reasons for text to be out of sight, which cost a reader of the text nothing."""

import numpy as np

from textlayer.evidence.characters import letter_weights
from textlayer.evidence.figures import MIN_MARKS
from textlayer.evidence.hidden.grounds import WATERMARK_SIZE
from textlayer.evidence.hidden.wording import WORD_LETTERS, says_something, text_of
from textlayer.evidence.text import line_numbers
from textlayer.model.glyphs import Break, Mask
from textlayer.model.page import Page

LABEL_LETTERS = 24  # a line with more is a sentence
PARAGRAPH_PITCH = 2  # ems; lines that start this close on both sides are a paragraph's
OVERFLOW_EMS = 3  # a text box that is too small loses a line or two
SPECK_SIZE = 4  # points; what OCR finds below this is dirt
HEAD_AND_FOOT = 0.07  # of the page's height
PHRASE_LETTERS = 10  # any message can be put together from shorter bits of a page
MAX_LINES_COMPARED = 200  # more are not excused


def overflow(page: Page) -> Mask:
    """The placements that run out of a table cell or a text box, some of whose text shows."""
    placements, runs = page.placements, page.runs
    line = line_numbers(page)
    partly_shown: Mask = (np.bincount(line, ~placements.clipped) > 0)[line]
    clip = np.unique(runs.clip, axis=0, return_inverse=True)[1].ravel()[placements.run]
    holds_text = (np.bincount(clip, ~placements.clipped & says_something(page)) > 0)[clip]
    left, _, right, bottom = runs.clip[placements.run].T
    below = (placements.y - bottom) / page.sizes.clip(1)
    next_lines = (below > 0) & (below < OVERFLOW_EMS) & (bottom < page.height)
    next_lines &= holds_text & (placements.x >= left) & (placements.x < right)
    partly_shown |= next_lines
    return partly_shown


def trimmed(page: Page) -> Mask:
    """The placements that were cropped away, as printers' notes and a spread's other half are."""
    x, y = page.placements.x, page.placements.y
    beyond: Mask = ~((x > 0) & (x < page.width) & (y > 0) & (y < page.height))
    if _is_cut_from_a_sheet(page):
        return beyond
    left, top, right, bottom = page.source.sheet()
    return beyond & (x >= left) & (x <= right) & (y >= top) & (y <= bottom)


def _is_cut_from_a_sheet(page: Page) -> bool:
    """Whether rules and artwork lie beyond the page's edge too. A planted note has none."""
    left, top, right, bottom = np.concatenate([page.path_boxes, page.images.box]).T
    beyond = (right <= 0) | (bottom <= 0) | (left >= page.width) | (top >= page.height)
    return bool(np.count_nonzero(beyond) >= MIN_MARKS)


def labels(page: Page) -> Mask:
    """The placements on short, scattered lines among drawings, as in a figure that was shrunk."""
    placements = page.placements
    line, first = line_numbers(page) - 1, np.flatnonzero(placements.breaks >= Break.LINE)
    letters = np.bincount(line, letter_weights(page)[placements.glyph])
    hops = np.hypot(np.diff(placements.x[first]), np.diff(placements.y[first]))
    follows = hops < PARAGRAPH_PITCH * page.sizes[first[1:]]
    stacked = np.append(False, follows) & np.append(follows, False)
    among_drawings = page.path_count >= MIN_MARKS
    scattered: Mask = ((letters <= LABEL_LETTERS) & ~stacked)[line] & among_drawings
    return scattered


def scraps(page: Page) -> Mask:
    """The placements on lines with no word or legible number: bullets, and dirt that OCR read."""
    placements, line = page.placements, line_numbers(page)
    letters = np.bincount(line, letter_weights(page)[placements.glyph] + placements.replaced)
    glyphs = np.bincount(line, says_something(page))
    is_digit = page.where_any(lambda glyph: glyph.text.isdigit())
    digits = np.bincount(line, is_digit & (page.sizes >= SPECK_SIZE))
    wordless = (letters < WORD_LETTERS) | (letters < LABEL_LETTERS / 2) & (2 * letters < glyphs)
    found: Mask = (wordless & (digits < glyphs))[line]
    return found


def outside_body(page: Page) -> Mask:
    """The placements in the page's head or foot, or as large as a watermark."""
    at_edge = abs(page.placements.y / page.height - 0.5) > 0.5 - HEAD_AND_FOOT
    outside: Mask = at_edge | (page.sizes >= WATERMARK_SIZE)
    return outside


def shown_elsewhere(page: Page, hidden: Mask, shown: Mask) -> Mask:
    """The hidden lines whose very words the page shows, as on the lower cards of a stack."""
    line, repeated = line_numbers(page), np.zeros_like(hidden)
    if len(lines := np.unique(line[hidden])) <= MAX_LINES_COMPARED:
        text = "".join(text_of(page, shown).split())
        for number in lines.tolist():
            own = hidden & (line == number)
            phrase = "".join(text_of(page, own).split())
            repeated |= own & (len(phrase) >= PHRASE_LETTERS and phrase in text)
    return repeated
