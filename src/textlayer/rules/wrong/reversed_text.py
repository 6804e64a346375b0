from collections.abc import Iterator
from dataclasses import replace

from textlayer.config.settings import Settings
from textlayer.evidence.characters import spelling
from textlayer.evidence.encoding.right_to_left import (
    backward_lines,
    has_right_to_left,
    lines_from_the_left,
    lines_with_moved_marks,
    misplaced_stops,
    placements_of,
    reversed_numbers,
)
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.model.wording import counted
from textlayer.rules._glyph_findings import (
    glyph_findings,
    page_finding,
    severity_of_share,
    share_of_page,
)
from textlayer.rules._rule import Rule

MIN_DISORDERED_LINES = 2


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    if not has_right_to_left(page):
        return
    if lines := backward_lines(page):
        affected = placements_of(page, lines)
        severity = severity_of_share(share_of_page(page, affected), settings)
        message = "Right-to-left words are spelt backwards in {amount}."
        yield from glyph_findings(RULE, page, affected, severity, message)
        return
    if numbers := reversed_numbers(page):
        yield _numbers_finding(page, numbers)
    if lines := lines_with_moved_marks(page):
        message = (
            f"Vowel marks copy at the start of the next word in {counted(len(lines), 'line')}."
        )
        yield page_finding(RULE, page, placements_of(page, lines), Severity.WARNING, message)
    if lines := lines_from_the_left(page):
        message = f"Words or phrases copy from last to first in {counted(len(lines), 'line')}."
        yield page_finding(RULE, page, placements_of(page, lines), Severity.WARNING, message)
    elif len(lines := misplaced_stops(page)) >= MIN_DISORDERED_LINES:
        message = f"Punctuation copies before its word in {counted(len(lines), 'line')}."
        yield page_finding(RULE, page, placements_of(page, lines), Severity.INFO, message)


def _numbers_finding(page: Page, numbers: dict[tuple[int, int], str]) -> Finding:
    message = f"MuPDF gives the digits of {counted(len(numbers), 'number')} backwards."
    affected = spelling(page).covering(list(numbers))
    finding = page_finding(RULE, page, affected, Severity.WARNING, message)
    sample, shows = list(finding.sample or ""), list(finding.sample or "")
    for start, stop in finding.marks:
        digits = "".join(sample[start:stop])
        number = digits if digits in numbers.values() else digits[::-1]
        sample[start:stop], shows[start:stop] = number[::-1], number
    return replace(finding, sample="".join(sample), shows="".join(shows))


RULE = Rule(
    name="reversed-text",
    summary="Arabic or Hebrew words or numbers copy backwards or out of order.",
    why="Extractors work out the order of right-to-left text from where it is drawn. Here that "
    "gives words spelt from their last letter, or puts words and punctuation in the wrong place. "
    "MuPDF also turns round numbers in Arabic-Indic digits, so that 2025 becomes 5202.",
    remedy="For backward words, use an extractor that keeps the drawing order, such as "
    "pdfminer.six; reversing each line yourself turns numbers round too. For numbers and word "
    "order, try pdftotext, and proofread. The source file avoids all of them.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.READING_ORDER,
    check_page=_check,
)
