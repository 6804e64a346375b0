"""Sorts a page's wrong glyphs by where they stand: in a number, in text, or on their own."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from textlayer.evidence.characters import font_rows, kinds_in_font
from textlayer.evidence.encoding.ligatures import lost_ligatures
from textlayer.evidence.layout.labels import list_labels
from textlayer.evidence.shapes.alphabet import ORNAMENT
from textlayer.evidence.shapes.font_judgement import is_writing
from textlayer.evidence.shapes.page_shapes import page_shapes
from textlayer.evidence.shapes.quantities import changed_units, is_another_sign, is_unit_letter
from textlayer.evidence.text import line_numbers, touching, words
from textlayer.model.glyphs import Break, Glyph, Mask
from textlayer.model.page import Page, once_per_page

SIGNS = frozenset("-–+±∓×÷=≠≈<>≤≥°.,/%·")
MINUS = frozenset("-–")
SEPARATORS = frozenset(".,")
SPACE_SIGNS = frozenset("␠␢␣")  # they part words as plainly as a space does
DIGIT_KINDS = 2  # this many wrong in one font are no stray symbols, even where each stands alone
ORNAMENTS = frozenset([ORNAMENT, *"•■□▲△▶▼◆◊○★✓♠♣♥"])
# A font that draws so few shapes so often holds markers. A column of Y and N is shorter.
MARKER_KINDS, MIN_MARKERS = 3, 150


@dataclass(frozen=True)
class WrongPlaces:
    numbers: Mask
    """Placements that make a number, or its unit or sign, read as another."""
    text: Mask
    """Letters, digits and spaces, and anything else within a word or from a broken font."""
    in_words: Mask
    """Those of `text` that touch a letter or a digit."""
    symbols: Mask
    ornaments: Mask
    """Those of `symbols` that are bullets, icons, leaders or rules."""
    letters: Mask
    """All that show a letter, whether wrong or not."""


@once_per_page
def wrong_places(page: Page) -> WrongPlaces | None:
    shapes = page_shapes(page)
    if not shapes.wrong:
        return None

    def shown(glyph: Glyph) -> str:
        return shapes.wrong[glyph].shape if glyph in shapes.wrong else glyph.text

    shows = list(map(shown, page.glyphs))
    wrong = page.where(shapes.wrong.__contains__) & shapes.checked
    broken = page.where(lambda glyph: glyph in shapes.wrong and shapes.fonts[glyph.font].broken)
    if ligatures := lost_ligatures(page):
        wrong &= broken | ~ligatures.placements
    writing = page.where_text(is_writing, shows)
    after_writing, before_writing = touching(page, writing)
    text = wrong & (writing | broken | (after_writing & before_writing))
    text &= ~_markers(page, after_writing | before_writing)
    text &= ~page.where(lambda glyph: glyph.text in SPACE_SIGNS and shown(glyph) == " ")

    digit = page.where_text(str.isdecimal, shows)
    says_digit = page.where_text(str.isdecimal)
    after_digit, before_digit = touching(page, digit)
    sign = page.where_text(SIGNS.__contains__, shows)
    minus = page.where_text(MINUS.__contains__, shows) & before_digit & ~after_writing
    in_faulty_font = kinds_in_font(page, wrong & digit) >= DIGIT_KINDS
    if in_faulty_font.any():
        in_faulty_font &= ~list_labels(page)
    numbers = wrong & (
        (digit & (says_digit | after_digit | before_digit | in_faulty_font))
        | (page.where_text(SEPARATORS.__contains__, shows) & after_digit & before_digit)
        | (sign & says_digit & _near(page, digit))
        | minus
    )
    numbers |= _changed_quantities(page, wrong & ~broken, digit, shown)
    in_words = text & (after_writing | before_writing)
    symbols = wrong & ~text & ~numbers
    after_same = np.append(False, np.diff(page.placements.glyph) == 0)
    ornaments = after_same | (page.placements.breaks >= Break.LINE)
    ornaments |= page.where_text(ORNAMENTS.__contains__, shows)
    return WrongPlaces(numbers, text, in_words, symbols, symbols & ornaments, writing & ~digit)


def _changed_quantities(
    page: Page, wrong: Mask, digit: Mask, shown: Callable[[Glyph], str]
) -> Mask:
    matches = page_shapes(page).wrong
    clear = {glyph: match.shape for glyph, match in matches.items() if match.clear}
    changed = np.zeros(len(wrong), bool)
    if signs := {glyph for glyph, shape in clear.items() if is_another_sign(shape, glyph.text)}:
        changed |= wrong & page.where(signs.__contains__) & _near(page, digit)
    if units := {
        g for g, shape in clear.items() if is_unit_letter(shape) and is_unit_letter(g.text)
    }:
        after_letter, _ = touching(page, page.where_text(str.isalpha))
        early = ~(after_letter & np.roll(after_letter, 1))  # a unit's first or second letter
        changed |= changed_units(page, wrong & early & page.where(units.__contains__), shown)
    return changed


def _markers(page: Page, in_words: Mask) -> Mask:
    """A map's or a plot's markers, which may look like letters: a font's few, in no word."""
    font = font_rows(page)
    kinds = Counter(glyph.font for glyph in page.glyphs)
    few = np.array([kinds[each] <= MARKER_KINDS for each in page.fonts])
    drawn, worded = (np.bincount(font, weights, len(few)) for weights in (None, in_words))
    markers: Mask = (few & (drawn >= MIN_MARKERS) & (2 * worded < drawn))[font]
    return markers


def _near(page: Page, others: Mask) -> Mask:
    """The placements with one of `others` next to them on the line, spaces aside."""
    rows = np.flatnonzero(words(page).inked)
    same_line = np.diff(line_numbers(page)[rows]) == 0
    near = np.zeros(len(others), bool)
    near[rows[1:]] = others[rows[:-1]] & same_line
    near[rows[:-1]] |= others[rows[1:]] & same_line
    return near
