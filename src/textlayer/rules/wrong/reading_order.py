from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.characters import mask_of
from textlayer.evidence.excerpts import excerpt
from textlayer.evidence.text import words
from textlayer.model.findings import Blame, Finding, Severity
from textlayer.model.glyphs import Break
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._rule import Rule

PROSE_LINE = 30  # glyphs; shorter lines are cells, labels or formulas
MIN_JUMPS = 5
MIN_JUMP_SHARE = 0.35  # of the steps from one line of prose to the next


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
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
    "the drawing order mixes the sentences. A table with long cells can look the same.",
    remedy="Use an extractor that analyses the layout, such as pdfminer.six or pdftotext.",
    action=None,
    blame=Blame.EXTRACTOR,
    topic=Topic.READING_ORDER,
    for_a_person="Check that the sentences follow each other, across columns too.",
    check_page=_check,
)
