"""Sorts a page's text by whether an output must have it, while the page's facts are at hand."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from textlayer.comparison.faults import is_wrong_in_file
from textlayer.comparison.letters import bare
from textlayer.evidence.characters import font_rows
from textlayer.evidence.encoding.actual_text import conflicts
from textlayer.evidence.encoding.right_to_left import (
    WORD,
    backward_lines,
    extracted,
    has_right_to_left,
    reversed_numbers,
)
from textlayer.evidence.groups import slices_of
from textlayer.evidence.hidden.text import hidden_placements
from textlayer.evidence.layout.doubling import repeats
from textlayer.evidence.text import text_pieces, word_numbers
from textlayer.model.conversion import SOFT_BREAK, PageText
from textlayer.model.findings import Finding
from textlayer.model.glyphs import Break, Mask
from textlayer.model.page import Page
from textlayer.rules.wrong import actual_text_conflict, doubled_text

# Running heads, folios and stamps lie within these shares of the page's height and width.
HEAD_MARGIN = 0.13
SIDE_MARGIN = 0.08
SCRIPT_SIZE = 0.9  # a superscript or subscript is smaller than this share of its neighbour


def sorted_text(page: Page, findings: Sequence[Finding], margins_apart: bool = True) -> PageText:
    """Where MuPDF alone gets something wrong, this has what the page shows in its place."""
    if not len(page.placements):
        return PageText()
    rules = {finding.rule for finding in findings}
    nothing = np.zeros(len(page.placements), bool)
    hidden = hidden_placements(page)
    suspect = _suspect(page, findings) & ~hidden
    doubled = repeats(page) if doubled_text.RULE.name in rules else None
    repeated = nothing if doubled is None else doubled & ~hidden & ~suspect
    body = ~(hidden | suspect | repeated)
    margins = body & _in_margins(page) if margins_apart else nothing

    pieces = _pieces(page, bool(suspect.any()))
    repeated_text = "".join(page.glyphs[index].text for index in page.placements.glyph[repeated])
    for row in np.flatnonzero(repeated).tolist():
        pieces[row] = pieces[row][: -len(pieces[row].lstrip())]
    if any(f.rule == actual_text_conflict.RULE.name and f.is_fault for f in findings):
        _ignore_conflicting_spans(page, pieces)
    parts = [
        _joined(pieces, part) for part in (body & ~margins | repeated, margins, hidden, suspect)
    ]
    if has_right_to_left(page):
        parts = _in_reading_order(page, parts, repeated_text, turn=not suspect.any())
    return PageText(parts[0], parts[1], parts[2], parts[3], repeated_text)


def _pieces(page: Page, as_copied: bool) -> list[str]:
    placements = page.placements
    texts = [glyph.copied if as_copied else glyph.text for glyph in page.glyphs]
    pieces = text_pieces(page, 0, len(placements), texts)
    for row in np.flatnonzero(placements.clipped).tolist():  # some extractors keep these
        pieces[row] = " " * bool(placements.breaks[row]) + texts[placements.glyph[row]]
    size = page.sizes
    resized = np.minimum(size[1:], size[:-1]) < SCRIPT_SIZE * np.maximum(size[1:], size[:-1])
    for row in np.flatnonzero(resized).tolist():
        pieces[row] += SOFT_BREAK
    return pieces


def _ignore_conflicting_spans(page: Page, pieces: list[str]) -> None:
    placements = page.placements
    starts = np.sort([change.span.start for change in conflicts(page)])
    for span in page.actual_texts:
        if starts.searchsorted(span.start) < starts.searchsorted(span.stop):
            for row in range(span.start, span.stop):
                gap = " " * bool(placements.breaks[row])
                pieces[row] = gap + page.glyphs[placements.glyph[row]].text


def _joined(pieces: list[str], chosen: Mask) -> str:
    if not chosen.any():
        return ""
    return "\n".join("".join(pieces[rows]) for rows in slices_of(chosen))


def _in_reading_order(page: Page, drawn: list[str], repeated: str, turn: bool) -> list[str]:
    """Deals MuPDF's words out to the parts, since drawing order may be back to front.

    With `turn`, words that MuPDF spells backwards are put right.
    """
    backward = {line.plain for line in backward_lines(page) if turn}
    unclaimed = [Counter(map(_anagram, part.split())) for part in drawn]
    largest = max(range(len(drawn)), key=lambda part: len(drawn[part]))
    spare = Counter(bare(repeated))
    lines: list[list[str]] = [[] for _ in drawn]
    for line in _with_numbers_as_shown(page).splitlines():
        words: list[list[str]] = [[] for _ in drawn]
        for word in (_turned(line) if line in backward else line).split():
            key = _anagram(word)
            part = next((part for part, left in enumerate(unclaimed) if left[key] > 0), None)
            if part is None and spare and Counter(key) <= spare:
                spare -= Counter(key)
                continue
            part = largest if part is None else part
            unclaimed[part][key] -= 1
            words[part].append(word)
        for part_lines, part_words in zip(lines, words, strict=True):
            part_lines += [" ".join(part_words)] * bool(part_words)
    return ["\n".join(part_lines) for part_lines in lines]


def _with_numbers_as_shown(page: Page) -> str:
    shown = {number[::-1]: number for number in reversed_numbers(page).values()}
    return re.sub(r"\d+", lambda digits: shown.get(digits[0], digits[0]), extracted(page))


def _anagram(word: str) -> str:
    return "".join(sorted(bare(word)))


def _turned(line: str) -> str:
    return re.sub(rf"{WORD}(?:\W+{WORD})*", lambda words: words[0][::-1], line)


def _suspect(page: Page, findings: Sequence[Finding]) -> Mask:
    """Whole words, so that one wrong letter does not leave two trusted halves."""
    fonts = {finding.font_id for finding in findings if is_wrong_in_file(finding)}
    if not fonts:
        return np.zeros(len(page.placements), bool)
    failing = np.array([None in fonts or font.id in fonts for font in page.fonts])
    word = word_numbers(page)
    suspect: Mask = (np.bincount(word, failing[font_rows(page)]) > 0)[word]
    return suspect


def _in_margins(page: Page) -> Mask:
    """Whole paragraphs, since the body's last lines often reach into the margin too."""
    placements = page.placements
    inside = np.abs(placements.y - page.height / 2) < (0.5 - HEAD_MARGIN) * page.height
    inside &= np.abs(placements.x - page.width / 2) < (0.5 - SIDE_MARGIN) * page.width
    paragraph = np.cumsum(placements.breaks == Break.PARAGRAPH)
    outside: Mask = (np.bincount(paragraph, inside) == 0)[paragraph]
    return outside
