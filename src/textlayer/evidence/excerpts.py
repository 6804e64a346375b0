"""Where some of a page's glyphs are, and what copying them gives."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from unicodedata import category

import numpy as np

from textlayer.evidence.boxes import areas, around_each
from textlayer.evidence.encoding.right_to_left import LETTER, TOKEN, in_reading_order, letters_of
from textlayer.evidence.extracted import as_extracted
from textlayer.evidence.text import line_numbers, words
from textlayer.model.findings import Box
from textlayer.model.glyphs import Break, Floats, Ints, Mask
from textlayer.model.page import Page, once_per_page

MAX_BOXES = 40  # past this, neighbouring stretches share a box
SAMPLE_GLYPHS = 48  # about half a line, which fits a terminal
CONTEXT_GLYPHS = 12  # before the first affected glyph, so that its word can be recognised
JOINING_GLYPHS = 12  # affected glyphs this near on a line share a box
CLUSTER_GLYPHS = 4  # an ActualText over more stands for words

_FIRST_SYLLABIC = "\u0900"
_MARKED = "(?:x|-?s*S)[sS]*"

Rewrite = Callable[[int, str], str]
"""From a placement's row and its text, with any space before it, to another reading of it."""


@dataclass(frozen=True)
class Excerpt:
    rows: slice
    """The placements that the sample quotes."""
    sample: str
    marks: tuple[tuple[int, int], ...]
    """Where in the sample the affected placements are."""
    shows: str | None
    boxes: tuple[Box, ...]
    """The sample's own box, then boxes around all other affected placements."""


def unchanged(row: int, piece: str) -> str:
    return piece


def changing(placements: Mask, change: Callable[[str], str]) -> Rewrite:
    return lambda row, piece: change(piece) if placements[row] else piece


def excerpt(
    page: Page,
    affected: Mask,
    says: Rewrite | None = None,
    shows: Rewrite | None = None,
    rows: slice | None = None,
) -> Excerpt:
    """Quotes `rows`, or else the line with the most affected placements. There must be one.

    `says` is for a fault that the glyphs' own text does not hold, such as a dropped space.
    """
    at = affected.nonzero()[0]
    choices = [rows] if rows else _windows(page, at)
    rows, sample, marked = _quote(page, choices, affected, says)
    shown = shows and in_reading_order(page, rows, _on_one_line(_pieces(page, rows, shows))[0])
    others = at[(at < rows.start) | (at >= rows.stop)]
    boxes = enclosing(page.placements.boxes[rows]), *stretch_boxes(page, others, MAX_BOXES - 1)
    affected_by_boxes(page)[boxes] = affected
    sorts = "".join(map(_sort_of, sample, marked))
    # A mark takes in whole syllables, or it would tear a vowel sign from its letter.
    marks = tuple(match.span() for match in re.finditer(f"{_MARKED}(?: ?{_MARKED})*", sorts))
    return Excerpt(rows, sample, marks, shown, boxes)


@lru_cache(maxsize=1 << 12)
def _sort_of(character: str, affected: bool) -> str:
    """x if it is affected, else - or a space. A vowel sign is S if affected, else s."""
    if character >= _FIRST_SYLLABIC and category(character)[0] == "M":
        return "S" if affected else "s"
    return "x" if affected else " " if character == " " else "-"


@once_per_page
def affected_by_boxes(page: Page) -> dict[tuple[Box, ...], Mask]:
    """The exact placements behind the boxes of each excerpt made so far, for the page viewer."""
    return {}


def _windows(page: Page, at: Ints) -> list[slice]:
    """The words around the first affected placement of the worst line, and that whole line."""
    line = line_numbers(page)
    worst_line = np.bincount(line[at]).argmax()
    line_start, line_stop = line.searchsorted([worst_line, worst_line + 1]).tolist()
    whole = slice(line_start, line_stop)
    if line_stop - line_start <= SAMPLE_GLYPHS:
        return [whole]
    first = int(at[at.searchsorted(line_start)])
    start = max(line_start, first - CONTEXT_GLYPHS)
    # A word that the sample cut short would look like part of the fault.
    starts = words(page).starts
    start = next((row for row in range(start, first + 1) if starts[row]), start)
    stop = min(line_stop, start + SAMPLE_GLYPHS)
    if stop < line_stop:
        stop = next((row for row in range(stop, stop - CONTEXT_GLYPHS, -1) if starts[row]), stop)
    return [slice(start, stop), whole]


def _quote(
    page: Page, choices: list[slice], affected: Mask, says: Rewrite | None
) -> tuple[slice, str, list[bool]]:
    """The placements quoted, their text, and which of its characters are affected."""
    rows = choices[0]
    drawn, marked = _on_one_line(_pieces(page, rows, says), affected[rows])
    if not re.search(LETTER, drawn):
        return rows, drawn, marked
    for choice in [] if says else choices:
        text, flags = _on_one_line(_pieces(page, choice, None), affected[choice])
        if sample := as_extracted(page, text):
            return choice, sample, _same_words(text, flags, sample)
    sample = in_reading_order(page, rows, drawn)
    return rows, sample, _same_words(drawn, marked, sample)


def _pieces(page: Page, rows: slice, rewrite: Rewrite | None) -> list[str]:
    """What each placement copies as. An ActualText counts only if all of its glyphs are quoted."""
    placements = page.placements
    given = placements.said[rows] | placements.replaced[rows] & ~placements.clipped[rows]
    glyphs = zip(placements.glyph[rows].tolist(), given.tolist(), strict=True)
    pieces = [page.glyphs[index].copied if is_given else "" for index, is_given in glyphs]
    for span in page.actual_texts:
        is_quoted = rows.start <= span.start < span.stop <= rows.stop
        # A rewrite goes by placements, so it takes the glyphs' own text unless that is a cluster's.
        if is_quoted and not (rewrite and span.stop - span.start > CLUSTER_GLYPHS):
            blanks = [""] * (span.stop - span.start - 1)
            pieces[span.start - rows.start : span.stop - rows.start] = [span.text, *blanks]
    for at in np.flatnonzero(placements.breaks[rows] != Break.NONE).tolist():
        pieces[at] = pieces[at] and f" {pieces[at]}"
    return list(map(rewrite, range(rows.start, rows.stop), pieces)) if rewrite else pieces


def _on_one_line(pieces: list[str], affected: Mask | None = None) -> tuple[str, list[bool]]:
    """The pieces with single spaces between words, and which characters are affected."""
    flags = [False] * len(pieces) if affected is None else affected.tolist()
    text: list[str] = []
    marked: list[bool] = []
    for piece, flag in zip(pieces, flags, strict=True):
        if len(piece) == 1 and piece > " ":  # nearly every piece
            text.append(piece)
            marked.append(flag)
            continue
        if flag and not piece and text[-1:] == [" "]:
            marked[-1] = True  # where something has dropped out
        for at, character in enumerate(piece.replace("\n", " ")):
            is_separator = at == 0 and character == " " and len(piece) > 1
            hit = flag and not is_separator
            if character != " " or (text and text[-1] != " "):
                text.append(character)
                marked.append(hit)
            elif text:
                marked[-1] |= hit
    line = "".join(text).rstrip(" ")
    return line, marked[: len(line)]


def _same_words(drawn: str, marked: list[bool], reordered: str) -> list[bool]:
    """Carries marks over to the same text in another order, word by word."""
    hit = {letters_of(m[0]) for m in re.finditer(TOKEN, drawn) if any(marked[m.start() : m.end()])}
    signs = {c for c in compress(drawn, marked) if not re.match(rf"{TOKEN}|\s", c)}
    flags = [character in signs for character in reordered]
    for match in re.finditer(TOKEN, reordered):
        if letters_of(match[0]) in hit:
            flags[match.start() : match.end()] = [True] * len(match[0])
    return flags


def stretch_boxes(page: Page, rows: Ints, most: int = MAX_BOXES) -> tuple[Box, ...]:
    """A box for each stretch of these placements along a line. They cover every placement."""
    if not len(rows):
        return ()
    line = line_numbers(page)[rows]
    apart = np.ones(len(rows), bool)
    apart[1:] = (line[1:] > line[:-1]) | (rows[1:] - rows[:-1] > JOINING_GLYPHS)
    boxes = around_each(page.placements.boxes.T.take(rows, axis=1).T, apart.nonzero()[0])
    return at_most(boxes, most)


def at_most(boxes: Floats, most: int = MAX_BOXES) -> tuple[Box, ...]:
    """Boxes for a report. If there are too many, those neighbours merge that add the least area."""
    if len(boxes) > most:
        corners = (
            np.minimum(boxes[1:, :2], boxes[:-1, :2]),
            np.maximum(boxes[1:, 2:], boxes[:-1, 2:]),
        )
        added = areas(np.hstack(corners)) - areas(boxes[1:]) - areas(boxes[:-1])
        kept_apart = np.argsort(-added, kind="stable")[: most - 1] + 1
        boxes = around_each(boxes, np.append(0, np.sort(kept_apart)))
    return tuple(map(tuple, boxes.astype(float).round(1).tolist()))


def enclosing(boxes: Floats) -> Box:
    """The box around some boxes, rounded for a report."""
    return at_most(around_each(boxes, np.zeros(1, np.intp)))[0]
