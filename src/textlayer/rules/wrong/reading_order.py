from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.characters import initials, mask_of
from textlayer.evidence.excerpts import excerpt
from textlayer.evidence.layout.raised_text import furigana
from textlayer.evidence.text import words
from textlayer.model.findings import Blame, Finding, Severity
from textlayer.model.glyphs import Break, Mask
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._glyph_findings import page_finding
from textlayer.rules._rule import Rule

PROSE_LINE = 30  # glyphs; shorter lines are cells, labels or formulas
MIN_JUMPS = 5
MIN_JUMP_SHARE = 0.35  # of the steps from one line of prose to the next
FURIGANA_SAMPLE = 20  # glyphs, which are wide
_SENTENCE_ENDS = "。．.！？!?」』"


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if (readings := furigana(page)) is not None:
        yield _furigana_finding(page, readings)
    yield from _jump_findings(page)


def _furigana_finding(page: Page, readings: Mask) -> Finding:
    """Readings that follow a whole sentence are stray words, but break none."""
    text = np.flatnonzero(words(page).inked & ~readings)
    at = text.searchsorted(np.flatnonzero(readings))
    inside = at[(at > 0) & (at < len(text))]
    ends = np.array([c in _SENTENCE_ENDS for c in initials(page)])[page.placements.glyph]
    spliced = inside[~ends[text[inside - 1]]]
    first = int(text[spliced[0] - 1]) if len(spliced) else int(readings.argmax())
    start = max(0, first - FURIGANA_SAMPLE // 4)
    rows = slice(start, min(len(readings), start + FURIGANA_SAMPLE))

    def without_readings(row: int, piece: str) -> str:
        return "" if readings[row] else piece.lstrip()

    quoted = excerpt(page, readings, shows=without_readings, rows=rows)
    where = "in the midst of its sentences" if len(spliced) else "after its sentences"
    severity = Severity.WARNING if len(spliced) else Severity.INFO
    message = f"Furigana copies {where}: {{amount}}."
    return page_finding(RULE, page, readings, severity, message, quoted, blame=Blame.FILE)


def _jump_findings(page: Page) -> Iterator[Finding]:
    placements = page.placements
    starts = (placements.breaks >= Break.LINE).nonzero()[0]
    if len(starts) <= MIN_JUMPS:
        return
    starts = starts[:-1][starts[1:] - starts[:-1] >= PROSE_LINE]
    y = placements.y.take(starts)
    not_below = y[1:] <= y[:-1] + 1
    least = max(MIN_JUMPS, MIN_JUMP_SHARE * len(not_below))
    if np.count_nonzero(not_below) < least:
        return
    a, _, _, d = page.runs.matrix[placements.run[starts[1:]]].T
    upright = (a > 0) & (d < 0)
    jumps = starts[1:][not_below & upright & words(page).inked[starts[1:]]]
    if len(jumps) >= least:
        quoted = excerpt(page, mask_of(page, jumps))
        message = f"{counted(len(jumps), 'line')} are drawn beside or above the line before."
        yield RULE.finding(Severity.INFO, message, boxes=quoted.boxes, sample=quoted.sample)


RULE = Rule(
    name="reading-order",
    summary="The text is not drawn in the order in which it is read.",
    why="Columns are drawn row by row, or lines from the bottom up. An extractor that follows "
    "the drawing order mixes the sentences. A table with long cells can look the same. "
    "Furigana, the small readings over Japanese words, copies in among those words.",
    remedy="Use an extractor that analyses the layout, such as pdfminer.six or pdftotext. "
    "To be rid of furigana, drop the kana that are about half the size of the text.",
    action=None,
    blame=Blame.EXTRACTOR,
    topic=Topic.READING_ORDER,
    for_a_person="Check that the sentences follow each other, across columns too.",
    check_page=_check,
)
