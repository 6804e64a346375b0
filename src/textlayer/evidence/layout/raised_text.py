"""Finds small text off the baseline that copies as part of its line: digits and furigana."""

from functools import cache

import numpy as np

from textlayer.evidence.boxes import centres
from textlayer.evidence.characters import code_points, initials, mask_of, unless_empty, uses
from textlayer.evidence.text import words
from textlayer.model.bitmap import PIXELS_PER_EM
from textlayer.model.glyphs import Break, Glyph, Ints, Mask, Paint
from textlayer.model.page import Page, once_per_document
from textlayer.model.scripts import script_of

# All distances are in ems of the larger text.
MIN_RISE = 0.18  # a price's small cents are raised least
MIN_RISE_IF_LARGE = 0.3  # for digits that are raised but not made smaller
SMALLER = 0.9
NARROW = 0.75  # of the digit before; a font's superior figures are narrower, and so may a 1 be
MINUS = "-−–"
STACKED = -0.2  # a gap; a digit that steps further back stands over the one before

READING_SIZE = 0.67  # furigana is half the size of its text, or a little more
READING_DISTANCES = (0.55, 1.25)  # from the middle of an ideograph to that of its reading
READING_OVERHANG = 1.1  # along the line
_READING_SCRIPTS = ("HIRAGANA", "KATAKANA", "BOPOMOFO")
_BATCH = 200  # readings at a time, which bounds the memory


def raised_digits(page: Page) -> Mask | None:
    """Raised digits that copy as part of a number, as in ten to the sixth."""
    placements, runs = page.placements, page.runs
    is_digit = _digit_table().take(code_points(page), mode="clip").take(placements.glyph)
    x, y = placements.x, placements.y
    joins = np.flatnonzero(is_digit[:-1] & (placements.breaks[1:] == Break.NONE)) + 1
    narrow = placements.advance[joins] < NARROW * placements.advance[joins - 1]
    joins = joins[
        np.where(y[joins] == y[joins - 1], narrow & is_digit[joins], x[joins] != x[joins - 1])
    ]
    joins = joins[placements.gap[joins] > STACKED]
    rows: list[int] = []
    for row in joins.tolist():
        if runs.paint[placements.run[row]] == Paint.INVISIBLE:
            continue  # an OCR layer's baseline wanders
        before, after = _digits(page, is_digit, row - 1, -1), _digits(page, is_digit, row, 1)
        if not is_digit[row] and not (initials(page)[placements.glyph[row]] in MINUS and after[1:]):
            continue
        if _is_raised(page, row, row - 1) and not _follows_a_word(page, before[-1]):
            rows += after
        elif is_digit[row] and _is_raised(page, row - 1, row) and words(page).starts[before[-1]]:
            rows += before
    return unless_empty(mask_of(page, rows) & words(page).inked) if rows else None


@cache
def _digit_table() -> Mask:
    return np.array([chr(code).isdecimal() for code in range(0x1100)])


def _rise(page: Page, row: int, base: int) -> float:
    placements, runs = page.placements, page.runs
    run = placements.run[base]
    _, _, c, d = runs.matrix[run]
    dx, dy = placements.x[row] - placements.x[base], placements.y[row] - placements.y[base]
    a, b = runs.matrix[run, :2]
    # The cross product, so that a slanted face has the same rise as an upright one.
    return float((a * dy - b * dx) / (a * d - b * c)) if runs.size[run] > 0 else 0.0


def _is_raised(page: Page, row: int, base: int) -> bool:
    size, base_size = page.sizes[[row, base]].tolist()
    if size > base_size / SMALLER or page.runs.vertical[page.placements.run[base]]:
        return False
    if page.placements.y[row] == page.placements.y[base]:
        return _is_superior(page, page.glyphs[page.placements.glyph[row]])
    return _rise(page, row, base) >= (MIN_RISE if size < SMALLER * base_size else MIN_RISE_IF_LARGE)


@once_per_document
def _is_superior(glyph: Glyph) -> bool:
    """Whether it is one of a font's own small, high figures."""
    (bitmap,) = glyph.font.source.draw([glyph.glyph_id])
    foot = bitmap.top - bitmap.height if bitmap and bitmap.ink and bitmap.to_scale else 0
    return glyph.font.type != "Type3" and foot >= MIN_RISE * PIXELS_PER_EM


def _digits(page: Page, is_digit: Mask, row: int, step: int) -> list[int]:
    """The digits on one baseline, from this one on in either direction."""
    rows, breaks = [row], page.placements.breaks
    while (
        0 <= (following := rows[-1] + step) < len(is_digit)
        and is_digit[following]
        and breaks[max(following, rows[-1])] == Break.NONE
        and abs(_rise(page, following, row)) < MIN_RISE
    ):
        rows.append(following)
    return rows


def _follows_a_word(page: Page, row: int) -> bool:
    """Then the digits are an index or part of a name, and no number."""
    if words(page).starts[row] or not row:
        return False
    before = initials(page)[page.placements.glyph[row - 1]]
    is_index = _rise(page, row, row - 1) < -MIN_RISE / 2
    return is_index or (before.isalpha() and before not in "xX" and script_of(before) == "LATIN")


def furigana(page: Page) -> Mask | None:
    """Small kana that stand over or beside ideographs, to give their reading."""
    if not uses(page, "ぁ", "ㄯ"):
        return None
    placements = page.placements
    scripts = list(map(script_of, initials(page)))
    size = page.sizes
    inked = words(page).inked & page.runs.painted[placements.run]  # an OCR layer's sizes jump
    ideographs = np.flatnonzero(np.array([s == "CJK" for s in scripts])[placements.glyph] & inked)
    if not len(ideographs):
        return None
    kana = np.array([script in _READING_SCRIPTS for script in scripts])[placements.glyph] & inked
    # A small line of running text has ideographs of its own size; furigana has none.
    sizes = size.round(1)
    rows = np.flatnonzero(kana & (size <= READING_SIZE * size[ideographs].max()))
    stretch = np.cumsum(
        np.append(True, sizes[1:] != sizes[:-1]) | (placements.breaks >= Break.LINE)
    )
    rows = rows[~np.isin(stretch[rows], stretch[ideographs])]
    if not len(rows):
        return None
    batches = np.array_split(rows, len(rows) // _BATCH + 1)
    beside = np.concatenate([_beside(page, batch, ideographs) for batch in batches])
    # A long reading overhangs its ideograph, so a stretch goes by most of its kana.
    share = np.bincount(stretch[rows], beside) / np.maximum(1, np.bincount(stretch[rows]))
    rows = rows[share[stretch[rows]] > 0.7]
    return mask_of(page, rows) if len(rows) else None


def _beside(page: Page, rows: Ints, ideographs: Ints) -> Mask:
    """Whether each of these is small and stands over an ideograph, or to its right."""
    boxes, size = page.placements.boxes, page.sizes
    em = size[ideographs]
    offsets = centres(boxes[rows])[:, None] - centres(boxes[ideographs])
    right, up = offsets[..., 0] / em, -offsets[..., 1] / em
    near, far = READING_DISTANCES
    over = (near < up) & (up < far) & (np.abs(right) < READING_OVERHANG)
    aside = (near < right) & (right < far) & (np.abs(up) < READING_OVERHANG)
    aside &= _in_a_column(page, ideographs)
    return np.asarray(((over | aside) & (size[rows, None] <= READING_SIZE * em)).any(axis=1))


def _in_a_column(page: Page, rows: Ints) -> Mask:
    x = page.placements.x
    same = np.abs(np.diff(x)) < 1
    in_column: Mask = (np.append(same, False) | np.append(False, same))[rows]
    return in_column
