from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.excerpts import MAX_BOXES, SAMPLE_GLYPHS, at_most, enclosing, excerpt
from textlayer.evidence.layout.ticks import TickBox, tick_boxes
from textlayer.evidence.text import line_numbers, word_numbers, words
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import is_printable
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._glyph_findings import page_finding
from textlayer.rules._rule import Rule


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if not (boxes := tick_boxes(page)):
        return
    ticked = sorted((each for each in boxes if each.ticked), key=lambda each: each.label)
    word = word_numbers(page)
    labels = np.isin(word, word[[each.label for each in ticked]]) & words(page).inked
    rows = _row_of_answers(page, ticked[0], boxes)
    by_label = {each.label: each for each in boxes if rows.start <= each.label < rows.stop}

    def with_boxes(row: int, piece: str) -> str:
        if (box := by_label.get(row)) is None:
            return "".join(c for c in piece if is_printable(c) and c not in "☐□")
        sign = "☑" if box.ticked else "☐"
        return f" {sign} {piece}" if box.gap >= 0 else f"{piece} {sign} "

    quoted = excerpt(page, labels, shows=with_boxes, rows=rows)
    crop = enclosing(np.array([quoted.boxes[0], *(each.box for each in by_label.values())]))
    places = at_most(np.array([each.box for each in ticked]), MAX_BOXES - 1)
    message = f"The text does not say which answers are chosen: {counted(len(ticked), 'tick')}."
    yield page_finding(RULE, page, labels, Severity.WARNING, message, quoted, boxes=(crop, *places))


def _row_of_answers(page: Page, first: TickBox, boxes: list[TickBox]) -> slice:
    """The lines of the labels that are level with a box, as far as a sample reaches."""
    labels = [
        each.label
        for each in boxes
        if abs(each.box[1] - first.box[1]) < first.side / 2
        and abs(each.label - first.label) < SAMPLE_GLYPHS
    ]
    line = line_numbers(page)
    start, stop = line.searchsorted([line[min(labels)], line[max(labels)] + 1]).tolist()
    word = word_numbers(page)
    near = word[
        [max(start, first.label - SAMPLE_GLYPHS), min(stop - 1, first.label + SAMPLE_GLYPHS)]
    ]
    word_start, word_stop = word.searchsorted([near[0], near[1] + 1]).tolist()
    return slice(max(start, word_start), min(stop, word_stop))


RULE = Rule(
    name="lost-ticks",
    summary="Ticks in boxes or tables do not copy, so the text does not say what was chosen.",
    why="The tick is a drawing, a picture, a symbol with no character, or a form field's state. "
    'Extractors give the labels alone, so every question reads "Yes No".',
    remedy="Read the answers from the page. If it is a form that can still be filled in, read "
    "its fields, as get_fields in pypdf does.",
    action=Action.REVIEW,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    check_page=_check,
)
