"""Finds the words in text whose letters stand apart, or only seem to because of wrong widths."""

from typing import NamedTuple

import numpy as np

from textlayer.evidence.groups import slices_of
from textlayer.model.glyphs import SPACE_GAP, Break, Floats, Ints, Mask
from textlayer.model.page import Page

WIDEST_GAP = 2.5  # ems; a wider one parts the cells of a table
WIDEST_TRACKING = 0.9  # ems
GAPS_IN_A_ROW = 5  # amid ordinary text; "y a" and "и в" are still prose
SPACED_LINE_GAPS, SPACED_LINE_SHARE = 3, 0.75  # of a line's pairs of glyphs
LETTER_SHARE = 0.7  # of a stretch; less, and it is a formula or a row of figures
WORD_GAP = 0.17  # ems over the tracking; a space is at least a fifth of an em


class Respacing(NamedTuple):
    """Each entry is a pair of neighbouring glyphs in such text."""

    before: Ints
    after: Ints
    is_word_gap: Mask


def respacing(page: Page, inked: Mask, is_letter: Mask) -> Respacing | None:
    """Going by positions alone. Blank glyphs only widen the gap that they stand in."""
    placements, rows = page.placements, np.flatnonzero(inked)
    if len(rows) <= SPACED_LINE_GAPS:
        return None
    blank_widths = np.where(inked, 0, placements.advance)
    gaps = np.diff(np.cumsum(placements.gap + blank_widths, dtype=float)[rows]).astype("f4")
    same_block = np.diff(np.cumsum(placements.breaks == Break.PARAGRAPH)[rows]) == 0
    in_line = same_block & (np.abs(gaps) < WIDEST_GAP)
    spaced = _in_spaced_text(in_line & (gaps > SPACE_GAP), in_line)

    stretches = [
        each
        for each in slices_of(spaced)
        if _lower_median(gaps[each]) <= WIDEST_TRACKING
        and is_letter[rows[each.start : each.stop + 1]].mean() >= LETTER_SHARE
    ]
    if not stretches:
        return None
    pairs = np.concatenate([np.arange(each.start, each.stop) for each in stretches])
    before, lengths = rows[pairs], [each.stop - each.start for each in stretches]
    # A font may state its widths wrongly, even as 0. The ink is then the better guide.
    left, right = _ink_spans(page)[placements.glyph].T
    by_ink = gaps[pairs] + placements.advance[before] - right[before] + left[rows[pairs + 1]]
    excess = min(
        (_over_usual(measure, lengths) for measure in (gaps[pairs], by_ink)),
        key=lambda excess: _lower_median(np.abs(excess)),
    )
    return Respacing(before, rows[pairs + 1], excess > WORD_GAP)


def _in_spaced_text(parted: Mask, in_line: Mask) -> Mask:
    line = np.cumsum(~in_line)
    count = np.bincount(line, parted)
    whole = (count >= SPACED_LINE_GAPS) & (count >= SPACED_LINE_SHARE * np.bincount(line, in_line))
    run = np.cumsum(~parted)
    long_runs = np.bincount(run, parted) >= GAPS_IN_A_ROW
    return (in_line & whole[line]) | (parted & long_runs[run])


def _ink_spans(page: Page) -> Floats:
    """For each of the page's glyphs, in ems."""
    spans = np.array([g.font.source.ink_span(g.glyph_id) for g in page.glyphs], np.float32)
    spans /= np.array([[abs(glyph.font.em)] for glyph in page.glyphs], np.float32)
    return spans


def _over_usual(gaps: Floats, lengths: list[int]) -> Floats:
    """By how much each gap exceeds the usual one of its stretch."""
    stretches = np.split(gaps, np.cumsum(lengths)[:-1])
    return np.concatenate([each - _lower_median(each) for each in stretches])


def _lower_median(values: Floats) -> float:
    return float(np.sort(values)[(len(values) - 1) // 2])
