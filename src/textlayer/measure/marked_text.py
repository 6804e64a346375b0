"""Carries faults over from a page's glyphs to the characters of MuPDF's text."""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from textlayer.evidence.excerpts import affected_by_boxes, enclosing
from textlayer.evidence.extracted import where_drawn
from textlayer.evidence.text import text_pieces
from textlayer.model.findings import Finding
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page
from textlayer.model.page_view import Stretch, TextLine
from textlayer.rules._estimates import is_estimate

Faults = frozenset[int]
_NONE: Faults = frozenset()


def marked_lines(
    page: Page, text: str, faults: Sequence[Sequence[Finding]]
) -> tuple[TextLine, ...]:
    """`text` is MuPDF's. Each fault is given as its findings on this page."""
    pieces = text_pieces(page, 0, len(page.placements), [glyph.copied for glyph in page.glyphs])
    at_row = [_NONE] * len(pieces)
    for index, findings in enumerate(faults):
        for finding in findings:
            for row in np.flatnonzero(_affected(page, finding)).tolist():
                at_row[row] |= {index}
    lines, position = [], 0
    for line in text.split("\n") if text else ():
        rows = _next_place(where_drawn(page, line), position)
        marks = rows and _by_character(line, pieces[rows], at_row[rows])
        if not marks:
            marks = _by_word(page, line, rows or slice(position, len(pieces)), at_row)
        box = enclosing(page.placements.boxes[rows]) if rows else None
        lines.append(TextLine(_stretches(line, marks), box))
        position = rows.stop if rows else position
    return tuple(lines)


def _affected(page: Page, finding: Finding) -> Mask:
    if (exact := affected_by_boxes(page).get(finding.boxes)) is not None:
        return exact
    inside = np.zeros(len(page.placements), bool)
    if not is_estimate(finding):  # whose boxes are around text that has no glyphs
        boxes = page.placements.boxes
        x, y = ((boxes[:, :2] + boxes[:, 2:]) / 2).T
        for left, top, right, bottom in finding.boxes:
            inside |= (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
    return inside


def _next_place(places: Sequence[slice], position: int) -> slice | None:
    """The same words may be drawn several times. MuPDF keeps to the drawing order."""
    return next((rows for rows in places if rows.start >= position), places[0] if places else None)


def _by_character(line: str, pieces: Sequence[str], faults: Sequence[Faults]) -> list[Faults]:
    """Empty if MuPDF has reordered the line. A glyph that copies as nothing marks both sides."""
    if "".join(line.split()) != "".join("".join(pieces).split()):
        return []
    marks: list[Faults] = []
    pending = _NONE
    for piece, own in zip(pieces, faults, strict=True):
        if length := len("".join(piece.split())):
            marks += [own | pending] * length
            pending = _NONE
        elif marks:
            marks[-1] |= own
            pending |= own
    remaining = iter(marks)
    return [_NONE if character.isspace() else next(remaining) for character in line]


def _by_word(page: Page, line: str, rows: slice, at_row: Sequence[Faults]) -> list[Faults]:
    marks = [_NONE] * len(line)
    for word in re.finditer(r"\S+", line) if any(at_row[rows]) else ():
        place = _next_place(where_drawn(page, word[0]), rows.start)
        if place and place.stop <= rows.stop:
            marks[word.start() : word.end()] = [_NONE.union(*at_row[place])] * len(word[0])
    return marks


def _stretches(line: str, marks: list[Faults]) -> tuple[Stretch, ...]:
    for gap in re.finditer(r"(?<=\S)\s+(?=\S)", line):
        shared = marks[gap.start() - 1] & marks[gap.end()]
        marks[gap.start() : gap.end()] = [shared] * len(gap[0])
    return tuple(
        Stretch("".join(character for character, _ in run), tuple(sorted(faults)))
        for faults, run in groupby(zip(line, marks, strict=True), key=lambda pair: pair[1])
    )
