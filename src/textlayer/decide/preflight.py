"""Adds a file's pages up into the translation pre-flight, and fills in its checklist."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from textlayer.evidence.page_numbers import printed_series
from textlayer.measure.page_volume import PageVolume, is_estimate
from textlayer.model.findings import Action, Severity
from textlayer.model.page_ranges import format_pages, named_pages
from textlayer.model.preflight import (
    Answer,
    ChecklistItem,
    LabelRange,
    Preflight,
    Problem,
    Topic,
    Volume,
)
from textlayer.model.report import PageReport, Report, pages_with
from textlayer.model.scripts import script_name
from textlayer.model.wording import counted, percent
from textlayer.rules import all_rules

# Fewer letters than both of these are symbols, such as the Greek of a formula.
SCRIPT_LETTERS, SCRIPT_SHARE = 40, 0.02
TELLING_SHARE = 0.5  # with less of the text trusted, such as a scan's stamp, a Yes would mislead


def preflight(
    report: Report, measured: Mapping[int, PageVolume], labels: Sequence[LabelRange]
) -> Preflight:
    """`measured` has an entry for each page that could be checked."""
    volume = Volume.total(page.volume for page in measured.values())
    checklist = [
        _page_order(report, measured, labels)
        if topic is Topic.PAGE_ORDER
        else _answer(report, topic, volume)
        for topic in Topic
    ]
    plain = all((r.prefix, r.style, r.start) == ("", "D", r.first_page) for r in labels)
    return Preflight(
        volume=volume,
        scripts=_scripts(measured.values()),
        ocr_pages=format_pages(page.number for page in report.pages if _needs_ocr(page)),
        checklist=tuple(i for i in checklist if i.problems or i.topic is not Topic.OTHER),
        for_a_person=tuple(_for_a_person(report, volume)),
        labels=() if plain else tuple(labels),
    )


def _needs_ocr(page: PageReport) -> bool:
    """A heading or a table in a picture does not fail a page, but it must be translated too."""
    return page.action is Action.OCR or any(
        is_estimate(finding) and finding.severity is Severity.WARNING for finding in page.findings
    )


def _scripts(pages: Iterable[PageVolume]) -> tuple[str, ...]:
    letters: Counter[str] = Counter()
    for page in pages:
        for character, count in page.characters.items():
            if script := script_name(character):
                letters[script] += count
    enough = max(1, min(SCRIPT_LETTERS, SCRIPT_SHARE * letters.total()))
    return tuple(script for script, count in letters.most_common() if count >= enough)


def _answer(report: Report, topic: Topic, volume: Volume) -> ChecklistItem:
    rules = all_rules()
    placed = [(finding, ()) for finding in report.findings]
    located = [(finding, (page.number,)) for page in report.pages for finding in page.findings]
    pages: defaultdict[str, list[int]] = defaultdict(list)
    failed = False
    for finding, numbers in (*placed, *located):
        rule = rules[finding.rule]
        wants_a_look = rule.for_a_person and topic is not Topic.OTHER
        if rule.topic is topic and (finding.severity is not Severity.INFO or wants_a_look):
            pages[finding.rule] += numbers or pages_with(report.pages, finding.rule)
            failed |= finding.severity is Severity.ERROR
    if pages:
        problems = tuple(
            Problem(rules[r].in_plain_words, format_pages(p), r) for r, p in pages.items()
        )
        return ChecklistItem(topic, Answer.NO if failed else Answer.LOOK, problems)
    if report.error:
        return ChecklistItem(topic, Answer.UNKNOWN, note="Some pages could not be checked.")
    trusted = volume.trusted_words + volume.trusted_characters
    too_little = trusted <= TELLING_SHARE * (volume.shown_words + volume.shown_characters)
    if topic in (Topic.CHARACTERS, Topic.READING_ORDER) and too_little:
        note = "There is too little trusted text to go by."
        return ChecklistItem(topic, Answer.UNKNOWN, note=note)
    if topic is Topic.CHARACTERS:
        verified = sum(page.characters * page.verified_share for page in report.pages)
        share = verified / max(1, sum(page.characters for page in report.pages))
        note = f"No fault was found. The shapes confirm {percent(share)} of the text."
        return ChecklistItem(topic, Answer.YES, note=note)
    if topic is Topic.HIDDEN and (volume.hidden_words or volume.hidden_characters):
        return ChecklistItem(topic, Answer.YES, note="Only stray words, such as those cut off.")
    if topic is Topic.COMPLETE and volume.estimated_words:
        pictured = (p.number for p in report.pages if any(map(is_estimate, p.findings)))
        problem = Problem("Pictures hold a few words, such as labels.", format_pages(pictured))
        return ChecklistItem(topic, Answer.LOOK, (problem,))
    return ChecklistItem(topic, Answer.YES)


def _page_order(
    report: Report, measured: Mapping[int, PageVolume], labels: Sequence[LabelRange]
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
    if report.page_count == 1:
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


def tasks_for_a_person(report: Report) -> Iterator[str]:
    """What the rules that were met leave to be checked by eye, with the pages."""
    rules = all_rules()
    pages: defaultdict[str, list[int]] = defaultdict(list)
    for page in report.pages:
        for finding in page.findings:
            if task := rules[finding.rule].for_a_person:
                pages[task].append(page.number)
    for task, numbers in pages.items():
        yield f"{task.removesuffix('.')} ({named_pages(set(numbers))})."


def _for_a_person(report: Report, volume: Volume) -> Iterator[str]:
    yield from tasks_for_a_person(report)
    if volume.estimated_words:
        yield "Count again after OCR: the words in pictures are an estimate."
    if volume.hidden_words or volume.hidden_characters:
        yield "Ask the client whether the hidden text is part of the job."
    if report.inventory and (report.inventory.images or report.inventory.pages_with_drawings):
        yield "Look for handwriting, stamps and small labels in pictures: they may not be counted."
    yield "Check names, numbers and tables against the page once the file is in your CAT tool."
