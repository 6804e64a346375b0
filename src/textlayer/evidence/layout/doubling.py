"""Finds text that copies twice: drawn so, as for fake bold or stacked OCR, or through MuPDF."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from textlayer.evidence.characters import code_points, initials, mask_of
from textlayer.evidence.encoding.rewording import SHAPED
from textlayer.evidence.extracted import extracted_text
from textlayer.evidence.layout.spacing import steps_back, tokens
from textlayer.evidence.text import page_text
from textlayer.model.glyphs import ActualText, Mask
from textlayer.model.page import Page

NEAR = 0.15  # ems; the two letters of "ll" are further apart in any face
MIN_REPEATED_WORDS = 0.01  # of a page; fewer are not worth the search
_KASHIDA = "ـ"  # stretches an Arabic word, in pieces that overlap
_NEAR_POINTS = 3  # for the gate, which does not look up sizes
_SAMPLED_FROM = 200  # words; past this, the gate looks at about a quarter of them
_CHARACTER_STRIDE = 1e5  # points; further than any page reaches
_SLANT = 0.6180339  # folds a position into one number that separate words rarely share


def repeats(page: Page) -> Mask | None:
    """The placements that have the same character drawn earlier at nearly the same spot."""
    if not (_a_word_restarts(page) or _a_letter_repeats(page)):
        return None
    placements = page.placements
    rows = np.flatnonzero(~placements.clipped & ~placements.replaced)
    # Stacked layers each bring a font of their own, so characters are compared and not glyphs.
    known = np.array([ord(c) if c.isalnum() and c != _KASHIDA else 0 for c in initials(page)])
    rows = rows[known[placements.glyph[rows]] > 0]
    character = known[placements.glyph[rows]]
    x, y = placements.x[rows], placements.y[rows]
    near = NEAR * page.sizes[rows]

    by_height = np.lexsort((y, character))
    line = np.empty(len(rows), np.intp)
    apart = (np.diff(y[by_height]) > near[by_height][1:]) | (np.diff(character[by_height]) != 0)
    line[by_height] = np.cumsum(np.append(False, apart))[: len(rows)]
    order = np.lexsort((x, line))
    one, other = order[:-1], order[1:]
    same = (line[one] == line[other]) & (
        np.hypot(x[one] - x[other], y[one] - y[other]) < np.minimum(near[one], near[other])
    )
    return mask_of(page, rows[np.maximum(one, other)[same]]) if same.any() else None


def repeated_by_mupdf(page: Page) -> tuple[list[ActualText], int] | None:
    """The spans with letters that MuPDF gives twice, as it gives them, and how many letters.

    It may repeat the end of an ActualText whose glyphs are placed one by one, as marks are.
    """
    spans = [s for s in page.actual_texts if s.stop - s.start > 1 and re.search(SHAPED, s.text)]
    if not spans:
        return None
    given = "".join(extracted_text(page).split())
    if not (surplus := Counter(given) - Counter(page_text(page))):
        return None
    lengthened = {
        text: text + text[at:]
        for text in {span.text for span in spans}
        for at in reversed(range(len(text)))
        if text[-1] in surplus and text + text[at:] in given
    }
    found = [replace(s, text=lengthened[s.text]) for s in spans if s.text in lengthened]
    return (found, surplus.total()) if found else None


def _a_word_restarts(page: Page) -> bool:
    """Whether enough words begin with the same character at the same spot as another."""
    placements = page.placements
    starts, lengths = tokens(page)
    if len(starts) > _SAMPLED_FROM:
        starts = starts[lengths & 3 == 0]  # a word and its copy are equally long
    y = placements.y.take(starts)
    key = code_points(page).take(placements.glyph.take(starts)) * _CHARACTER_STRIDE
    key += placements.x.take(starts) + _SLANT * y
    order = key.argsort()
    key, y = key.take(order), y.take(order)
    distance = key[1:] - key[:-1] + np.abs(y[1:] - y[:-1])
    return int(np.count_nonzero(distance < _NEAR_POINTS)) > MIN_REPEATED_WORDS * len(starts)


def _a_letter_repeats(page: Page) -> bool:
    rows, glyph = steps_back(page), page.placements.glyph
    return len(rows) > 1 and int(np.count_nonzero(glyph.take(rows) == glyph.take(rows - 1))) > 1
