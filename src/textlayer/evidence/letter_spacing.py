"""Finds the words in text whose letters stand apart, or only seem to because of wrong widths."""

from typing import NamedTuple

import numpy as np

from textlayer.model.glyphs import SPACE_GAP, Break, Floats, Ints, Mask
from textlayer.model.page import Page

WIDEST_GAP = 1.5  # ems; a wider one parts the cells of a table
WIDEST_TRACKING = 0.9  # ems
GAPS_IN_A_ROW = 5  # amid ordinary text; "y a" and "и в" are still prose
SPACED_LINE_GAPS, SPACED_LINE_SHARE = 3, 0.75  # of a line's pairs of glyphs
LETTER_SHARE = 0.7  # of a stretch; less, and it is a formula or a row of figures
UNLIKE_WIDTHS = 0.05  # ems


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
    gaps = np.diff(np.cumsum(placements.gap + blank_widths, dtype=np.float64)[rows])
    same_block = np.diff(np.cumsum(placements.breaks == Break.PARAGRAPH)[rows]) == 0
    in_line = same_block & (np.abs(gaps) < WIDEST_GAP)
    spaced = _in_spaced_text(in_line & (gaps > SPACE_GAP), in_line)

    widths = placements.advance[rows[:-1]].astype(np.float64)
    edges = np.flatnonzero(np.diff(spaced, prepend=False, append=False)).reshape(-1, 2)
    for start, stop in edges.tolist():
        tracking = _lower_median(gaps[start:stop])
        if tracking > WIDEST_TRACKING or is_letter[rows[start : stop + 1]].mean() < LETTER_SHARE:
            spaced[start:stop] = False
        gaps[start:stop] -= tracking
        widths[start:stop] -= _lower_median(widths[start:stop])
    if not spaced.any():
        return None
    excess = _less_width_error(gaps[spaced], widths[spaced])
    return Respacing(rows[:-1][spaced], rows[1:][spaced], excess > SPACE_GAP)


def _in_spaced_text(parted: Mask, in_line: Mask) -> Mask:
    line = np.cumsum(~in_line)
    count = np.bincount(line, parted)
    whole = (count >= SPACED_LINE_GAPS) & (count >= SPACED_LINE_SHARE * np.bincount(line, in_line))
    run = np.cumsum(~parted)
    long_runs = np.bincount(run, parted) >= GAPS_IN_A_ROW
    return (in_line & whole[line]) | (parted & long_runs[run])


def _less_width_error(gaps: Floats, widths: Floats) -> Floats:
    """Where a font states all of its widths too low, the gap after a wide letter is wider."""
    unlike = np.abs(widths) > UNLIKE_WIDTHS
    slope = max(0, _lower_median(gaps[unlike] / widths[unlike])) if unlike.any() else 0
    return gaps - slope * widths


def _lower_median(values: Floats) -> float:
    return float(np.sort(values)[(len(values) - 1) // 2])
