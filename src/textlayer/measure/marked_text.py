"""Carries faults over from a page's glyphs to the characters of MuPDF's text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from unicodedata import category

import numpy as np

from textlayer.evidence.boxes import centred_in
from textlayer.evidence.excerpts import affected_by_boxes, enclosing
from textlayer.evidence.extracted import where_drawn
from textlayer.evidence.text import text_pieces
from textlayer.model.findings import Finding
from textlayer.model.glyphs import Mask
from textlayer.model.page import Page
from textlayer.model.page_view import Stretch, TextLine
from textlayer.rules._estimates import is_estimate

CONTEXTS = (4, 1, 0)  # neighbours on each side that must agree, in turn, for two letters to match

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
    # All of an ActualText stands at its first glyph.
    span_stops = {span.start: span.stop for span in page.actual_texts if span.start < span.stop}
    for start, stop in span_stops.items():
        at_row[start:stop] = [_NONE.union(*at_row[start:stop]), *[_NONE] * (stop - start - 1)]

    def marks_of(part: str, rows: slice | None) -> list[Faults]:
        return _carried(part, pieces[rows], at_row[rows]) if rows else [_NONE] * len(part)

    lines, position, is_sound = [], 0, not any(at_row)
    for line in text.split("\n") if text else ():
        if rows := _next_place(page, line, position):
            marks, position = marks_of(line, rows), rows.stop
        else:  # MuPDF has added or dropped a character, so each word is sought by itself
            marks = []
            for word in re.split(r"(\s+)", line):
                marks += marks_of(word, None if is_sound else _next_place(page, word, position))
        stop = span_stops.get(position - 1, position)
        box = enclosing(page.placements.boxes[rows.start : stop]) if rows else None
        lines.append(TextLine(_stretches(line, marks), box))
    return tuple(lines)


def _affected(page: Page, finding: Finding) -> Mask:
    if (exact := affected_by_boxes(page).get(finding.boxes)) is not None:
        return exact
    # An estimate's boxes are around text that has no glyphs.
    return centred_in(() if is_estimate(finding) else finding.boxes, page.placements.boxes)


def _next_place(page: Page, text: str, position: int) -> slice | None:
    """The same words may be drawn several times. MuPDF keeps to the drawing order."""
    places = where_drawn(page, text)
    return next((rows for rows in places if rows.start >= position), places[0] if places else None)


def _carried(text: str, pieces: Sequence[str], faults: Sequence[Faults]) -> list[Faults]:
    """A mark for each character. A glyph that copies as nothing marks both of its neighbours."""
    drawn: list[Faults] = []
    pending = _NONE
    for piece, own in zip(pieces, faults, strict=True):
        if length := len(_unspaced(piece)):
            drawn += [own | pending] * length
            pending = _NONE
        elif drawn:
            drawn[-1] |= own
            pending |= own
    origins = iter(_origins(_unspaced(text), _unspaced("".join(pieces))))
    places = (None if character.isspace() else next(origins) for character in text)
    return [_NONE if place is None else drawn[place] for place in places]


def _origins(text: str, drawn: str) -> Sequence[int | None]:
    """Where in `drawn` each character is. MuPDF turns right-to-left stretches round."""
    if text == drawn:
        return range(len(text))
    origins: list[int | None] = [None] * len(text)
    for reach in CONTEXTS:
        taken = set(origins)
        free: defaultdict[str, list[int]] = defaultdict(list)
        for index in reversed(range(len(drawn))):
            if index not in taken:
                free[_context(drawn, index, reach)].append(index)
        for index, origin in enumerate(origins):
            if origin is None and (alike := free[_context(text, index, reach)]):
                origins[index] = alike.pop()
    return origins


def _context(text: str, index: int, reach: int) -> str:
    """A character with its neighbours, the same from either side."""
    around = text[max(0, index - reach) : index + reach + 1]
    return text[index] + min(around, around[::-1])


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _stretches(line: str, marks: list[Faults]) -> tuple[Stretch, ...]:
    """A letter and its accents or vowel signs are displayed as one, so they share their marks."""
    signs = [
        index for index, character in enumerate(line) if index and category(character)[0] == "M"
    ]
    for index in reversed(signs):
        marks[index - 1] |= marks[index]
    for index in signs:
        marks[index] = marks[index - 1]
    for gap in re.finditer(r"(?<=\S)\s+(?=\S)", line):
        shared = marks[gap.start() - 1] & marks[gap.end()]
        marks[gap.start() : gap.end()] = [shared] * len(gap[0])
    return tuple(
        Stretch("".join(character for character, _ in run), tuple(sorted(faults)))
        for faults, run in groupby(zip(line, marks, strict=True), key=lambda pair: pair[1])
    )
