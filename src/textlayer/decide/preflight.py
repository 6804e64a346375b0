"""Fills in the translators' checklist. It tells what is true of the file, waived or not."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from textlayer.model.errors import ErrorCode
from textlayer.model.findings import Action, Finding, Severity
from textlayer.model.members import Container
from textlayer.model.page_ranges import format_pages, named_pages
from textlayer.model.preflight import Answer, ChecklistItem, Preflight, Problem, Topic, Volume
from textlayer.model.report import Report, own_cause, pages_by_rule
from textlayer.model.wording import percent
from textlayer.rules import all_rules
from textlayer.rules._estimates import is_estimate

TELLING_SHARE = 0.5  # with less of the text trusted, such as a scan's stamp, a Yes would mislead


def with_checklist(report: Report, measured: Preflight) -> Preflight:
    """The order of the pages is measured, and is no rule's finding, so its answer is kept."""
    given = {item.topic: item for item in measured.checklist}
    checklist = (given.get(topic) or _answer(report, topic, measured.volume) for topic in Topic)
    return replace(
        measured,
        ocr_pages=format_pages(page.number for page in report.pages if page.action is Action.OCR),
        checklist=tuple(i for i in checklist if i.problems or i.topic is not Topic.OTHER),
        uncounted_pages=format_pages(_uncounted_pages(report)),
        for_a_person=tuple(_for_a_person(report, measured.volume)),
    )


def is_undercounted(report: Report) -> bool:
    """Whether it may hold words that were neither counted nor estimated."""
    holds_nothing = report.error_code is ErrorCode.NO_PDF or report.container is Container.FOLDER
    if own_cause(report) and not holds_nothing:
        return True
    return bool(report.preflight and report.preflight.uncounted_pages)


def _uncounted_pages(report: Report) -> list[int]:
    """A portfolio's cover lacks nothing that its members do not make up for."""
    rules = all_rules()
    numbers = {page.number for page in report.pages if page.error}
    for finding, pages in _placed(report):
        rule = rules[finding.rule]
        is_loss = rule.topic is Topic.COMPLETE and rule.action is Action.REPLACE
        if is_loss and finding.is_fault and not (report.container and rule.name == "portfolio"):
            numbers.update(pages or (page.number for page in report.pages if not page.characters))
    return sorted(numbers)


def _placed(report: Report) -> Iterator[tuple[Finding, list[int]]]:
    by_rule = pages_by_rule(report.pages)
    for finding in (*report.findings, *report.accepted):
        yield finding, by_rule[finding.rule]
    for page in report.pages:
        yield from ((finding, [page.number]) for finding in (*page.findings, *page.accepted))


def _answer(report: Report, topic: Topic, volume: Volume) -> ChecklistItem:
    rules = all_rules()
    pages: defaultdict[str, list[int]] = defaultdict(list)
    failed = False
    for finding, numbers in _placed(report):
        rule = rules[finding.rule]
        wants_a_look = rule.for_a_person and topic is not Topic.OTHER
        if rule.topic is topic and (finding.is_fault or wants_a_look):
            pages[finding.rule] += numbers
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
    needs_ocr = any(page.action is Action.OCR for page in report.pages)
    if needs_ocr and volume.estimated_words:
        yield "Count again after OCR: the words in pictures are an estimate."
    elif volume.estimated_words:
        yield "Ask the client whether the words in pictures are part of the job."
    elif needs_ocr and volume.suspect_is_estimate:
        yield "Count again after OCR: the suspect words are an estimate."
    if volume.hidden_words or volume.hidden_characters:
        yield "Ask the client whether the hidden text is part of the job."
    if report.inventory and (report.inventory.images or report.inventory.pages_with_drawings):
        yield "Look for handwriting, stamps and small labels in pictures: they may not be counted."
    yield "Check names, numbers and tables against the page once the file is in your CAT tool."
