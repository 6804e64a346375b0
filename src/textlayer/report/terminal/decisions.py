"""The decision table, with a row for each fault, and the steps under it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from textlayer.decide.advice import Advice
from textlayer.decide.faults import Fault
from textlayer.decide.steps import StepKind
from textlayer.model.findings import Action, Verdict
from textlayer.model.page_ranges import listed_pages, named_pages
from textlayer.model.preflight import Topic
from textlayer.model.report import Report, State
from textlayer.model.wording import counted
from textlayer.report.escaping import visible
from textlayer.report.plain_words import on_pages, step_sentence
from textlayer.report.terminal.style import badge, labelled, readings

_WIDTHS = {"": 5, "Pages": 16, "Signal": 14, "Found": 23, "Next step": 17}
_INDENT = _WIDTHS[""] + 1

_SIGNALS = {
    State.TEXT_PRESENT: "text present",
    State.REPLACEMENT_CHARACTERS: "unknown glyphs",
    State.IMAGE_WITHOUT_TEXT: "image, no text",
    State.EMPTY: "empty",
}
_CONCLUSIONS = {  # that a signal invites
    State.TEXT_PRESENT: "the text is right and whole",
    State.REPLACEMENT_CHARACTERS: "all of the text is lost",
    State.IMAGE_WITHOUT_TEXT: "a page is a scan",
    State.EMPTY: "a page is blank",
}
_NEXT_STEPS = {
    StepKind.RECHECK: "check again",
    StepKind.REPLACE: "get a new copy",
    StepKind.OCR: "run OCR",
    StepKind.SWITCH: "switch {tool}",
    StepKind.CORRECT: "correct it",
    StepKind.REVIEW: "look it over",
}


class Detail(IntEnum):
    """How much is said of a fault."""

    NAME = 0
    SUMMARY = 1
    EXAMPLE = 2
    """With the rule's own remedy."""


def detail_levels(advice: Advice) -> Iterator[Mapping[str, Detail]]:
    """From the fullest table to the briefest.

    The mildest faults lose detail first, and the gravest never does.
    """
    names = [fault.name for fault in (*advice.faults, *advice.accepted)]
    details = dict.fromkeys(names, Detail.EXAMPLE)
    yield details
    for detail in (Detail.SUMMARY, Detail.NAME):
        for name in reversed(names[1:]):
            details = details | {name: detail}
            yield details


def decision_table(report: Report, advice: Advice, details: Mapping[str, Detail]) -> Group:
    states = {page.number: page.state for page in report.pages}
    tool = "tool" if report.conversion else "extractor"

    def signal(pages: Sequence[int]) -> State | None:
        """It is about the PDF, so it is left out where an output is judged."""
        if report.conversion or not pages:
            return None
        return Counter(states[number] for number in pages).most_common(1)[0][0]

    rows: list[RenderableType] = [
        _row("", "Pages", "Signal" * (not report.conversion), "Found", "Next step", style="bold"),
        Rule(style="dim"),
    ]
    for error, pages in _unchecked(report).items():
        rows.append(_row(badge(Verdict.ERROR), _cell(pages), "", "not checked", "check again"))
        rows.append(_under(on_pages(visible(error), _overflow(pages), report)))
    for fault in advice.faults:
        pages, step = fault.failing_pages or fault.pages, fault.example.step
        next_step = _NEXT_STEPS[step.kind].format(tool=tool) if step else ""
        verdict = badge(fault.gravest.severity.verdict)
        rows.append(_row(verdict, _cell(pages), _words(signal(pages)), fault.name, next_step))
        rows += _description(fault, details[fault.name])
    for fault in advice.accepted:
        pages = fault.failing_pages or fault.pages
        next_step = f"{fault.gravest.action or Action.REVIEW}, accepted"
        rows.append(_row("-", _cell(pages), _words(signal(pages)), fault.name, next_step))
        rows += _description(fault, details[fault.name])
        reasons = {w.reason: None for w in report.policy.waived if w.rule == fault.name}
        rows += [_under(f"Waived: {visible(reason)}") for reason in reasons]
    for action, pages in _faultless(report, advice).items():
        rows.append(_row(badge(Verdict.PASS), _cell(pages), "", "no fault", action))
    signals = dict.fromkeys(signal(fault.failing_pages or fault.pages) for fault in advice.faults)
    if cautions := [_caution(state) for state in signals if state]:
        rows += ["", *cautions]
    return Group(*rows)


def steps_table(report: Report, advice: Advice, details: Mapping[str, Detail]) -> Table:
    """The command is left to the caller, who prints it on one line."""
    rows = []
    for number, step in enumerate(advice.steps, 1):
        rows.append((f"{number}.", step_sentence(step, report)))
        explained = (rule for rule in step.technical if details[rule.name] is Detail.EXAMPLE)
        rows += [("", f"[{rule.name}] {rule.remedy}") for rule in explained]
    return labelled(rows)


def _row(*cells: RenderableType, style: str = "") -> Table:
    row = Table.grid(padding=(0, 1))
    for width in _WIDTHS.values():
        row.add_column(width=width, overflow="fold")
    row.add_row(*cells, style=style)
    return row


def _under(part: RenderableType) -> Padding:
    return Padding(part, (0, 0, 0, _INDENT), expand=False)


def _words(signal: State | None) -> str:
    return _SIGNALS[signal] if signal else ""


def _caution(signal: State) -> str:
    return f'Do not conclude from "{_SIGNALS[signal]}" alone that {_CONCLUSIONS[signal]}.'


def _overflow(pages: Sequence[int]) -> Sequence[int]:
    """The pages, if their list is too long for its cell."""
    return pages if len(listed_pages(pages)) > _WIDTHS["Pages"] else ()


def _cell(pages: Sequence[int]) -> str:
    return counted(len(pages), "page") if _overflow(pages) else listed_pages(pages)


def _description(fault: Fault, detail: Detail) -> list[RenderableType]:
    if detail is Detail.NAME:
        return []
    finding, page = fault.gravest, fault.example.page
    listed = _overflow(fault.failing_pages or fault.pages)
    sentences = [f"{named_pages(listed).capitalize()}." if listed else ""]
    lesser = fault.warned_pages if fault.fails else []
    closing = f"It is only a warning on {named_pages(lesser)}." if lesser else ""
    if detail is Detail.SUMMARY:
        return [_under(" ".join(filter(None, [*sentences, fault.rule.in_plain_words, closing])))]
    sentences.append(f"On page {page}:" if page and len(fault.pages) > 1 else "")
    sentences.append(finding.message)
    if finding.font:
        sentences.append(f"Font: {visible(finding.font)}.")
    if fault.rule.topic is Topic.HIDDEN and finding.boxes:
        left, top, _, _ = finding.boxes[0]
        sentences.append(f"It starts {left:.0f} pt from the left and {top:.0f} pt from the top.")
    parts: list[RenderableType] = [Text(" ".join(filter(None, [*sentences, closing])))]
    if quotations := list(readings(finding)):
        parts.append(labelled(quotations))
    return list(map(_under, parts))


def _unchecked(report: Report) -> dict[str, list[int]]:
    pages: defaultdict[str, list[int]] = defaultdict(list)
    for page in report.pages:
        if page.error:
            pages[page.error].append(page.number)
    return pages


def _faultless(report: Report, advice: Advice) -> dict[str, list[int]]:
    """By their action."""
    faulty = {number for fault in (*advice.faults, *advice.accepted) for number in fault.pages}
    pages: defaultdict[str, list[int]] = defaultdict(list)
    for page in report.pages:
        if not (page.error or page.number in faulty):
            pages[page.action].append(page.number)
    return pages
