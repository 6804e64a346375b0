"""Adds a file's pages up into the figures of the translation pre-flight."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from textlayer.evidence.counting.page_numbers import printed_series
from textlayer.measure.page_volume import PageVolume
from textlayer.model.document import Catalog
from textlayer.model.page_ranges import format_pages
from textlayer.model.preflight import (
    Answer,
    ChecklistItem,
    LabelRange,
    Preflight,
    Problem,
    Topic,
    Volume,
)
from textlayer.model.scripts import script_name
from textlayer.model.wording import counted

# Fewer letters than both of these are symbols, such as the Greek of a formula.
SCRIPT_LETTERS, SCRIPT_SHARE = 40, 0.02


def measure_preflight(catalog: Catalog, measured: Mapping[int, PageVolume]) -> Preflight:
    """`measured` has each page that could be checked. The rest is in `decide/preflight.py`."""
    labels = catalog.labels
    plain = all((r.prefix, r.style, r.start) == ("", "D", r.first_page) for r in labels)
    return Preflight(
        volume=Volume.total(page.volume for page in measured.values()),
        scripts=_scripts(measured.values()),
        ocr_pages="",
        checklist=(_page_order(catalog.page_count, measured, labels),),
        for_a_person=(),
        labels=() if plain else labels,
    )


def _scripts(pages: Iterable[PageVolume]) -> tuple[str, ...]:
    letters: Counter[str] = Counter()
    for page in pages:
        for character, count in page.characters.items():
            if script := script_name(character):
                letters[script] += count
    enough = max(1, min(SCRIPT_LETTERS, SCRIPT_SHARE * letters.total()))
    return tuple(script for script, count in letters.most_common() if count >= enough)


def _page_order(
    page_count: int, measured: Mapping[int, PageVolume], labels: Sequence[LabelRange]
) -> ChecklistItem:
    series = printed_series({number: page.margin_numbers for number, page in measured.items()})
    problems = []
    if series and series.breaks:
        summary = "The printed page numbers jump or start again: pages may be missing or misplaced."
        problems.append(Problem(summary, format_pages(series.breaks)))
    if jumps := [after.first_page for before, after in pairwise(labels) if _jumps(before, after)]:
        summary = "The page labels that a viewer shows skip or repeat numbers."
        problems.append(Problem(summary, format_pages(jumps)))
    if problems:
        return ChecklistItem(Topic.PAGE_ORDER, Answer.LOOK, tuple(problems))
    if page_count == 1:
        return ChecklistItem(Topic.PAGE_ORDER, Answer.YES, note="There is only one page.")
    if series:
        note = f"The numbers printed on {counted(series.numbered, 'page')} run in order."
        return ChecklistItem(Topic.PAGE_ORDER, Answer.YES, note=note)
    note = "No printed page numbers were found, so leaf through the file."
    return ChecklistItem(Topic.PAGE_ORDER, Answer.UNKNOWN, note=note)


def _jumps(before: LabelRange, after: LabelRange) -> bool:
    same_series = before.style and (before.prefix, before.style) == (after.prefix, after.style)
    expected = before.start + after.first_page - before.first_page
    return bool(same_series) and after.start not in (1, expected)
