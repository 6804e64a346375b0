"""All that is said to a person about one file. Every format displays this, and adds nothing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from textlayer.decide.faults import Fault, Occurrence, by_gravity
from textlayer.decide.headline import Headline, headline
from textlayer.decide.steps import SENDERS_FAULTS, Step, StepKind, step_for, step_for_error
from textlayer.decide.verdicts import with_pages_concerned
from textlayer.model.findings import Action, Blame, Verdict
from textlayer.model.report import Report, own_cause, pages_by_rule
from textlayer.rules._rule import Rule

_KINDS = list(StepKind)


class Request(NamedTuple):
    """Something to ask of whoever sent the file."""

    problem: str
    pages: Sequence[int]
    """Empty if it concerns the whole file."""
    ask_for: str
    urgent: bool


@dataclass(frozen=True)
class Advice:
    headline: Headline
    faults: tuple[Fault, ...]
    """The warnings and errors that count, the gravest first."""
    steps: tuple[Step, ...]
    """Each is given once. Every fault, and every page that was not checked, has one."""
    accepted: tuple[Fault, ...]
    """Those that the settings waive or ignore."""
    notes: tuple[Fault, ...]
    requests: tuple[Request, ...]
    page_verdicts: Mapping[int, Verdict]
    """The pages' own, or that of a fault of the whole file which concerns them."""

    @property
    def failed_pages(self) -> list[int]:
        return [number for number, verdict in self.page_verdicts.items() if verdict is Verdict.FAIL]


def advise(report: Report) -> Advice:
    """`report` must have been decided. Each PDF inside it has advice of its own."""
    found = list(_occurrences(report, accepted=False))
    placed, steps = _with_steps(report, [o for o in found if o.finding.is_fault])
    faults = by_gravity(placed)
    notes = by_gravity(o for o in found if not o.finding.is_fault)
    return Advice(
        headline=headline(report, faults, notes),
        faults=faults,
        steps=steps,
        accepted=by_gravity(o for o in _occurrences(report, accepted=True) if o.finding.is_fault),
        notes=notes,
        requests=tuple(_requests(report, faults)),
        page_verdicts=_page_verdicts(report, faults),
    )


def _page_verdicts(report: Report, faults: Sequence[Fault]) -> dict[int, Verdict]:
    verdicts = {page.number: page.verdict for page in report.pages}
    for fault in faults:
        if fault.is_about_file:
            verdict = fault.gravest.severity.verdict
            for number in fault.pages if fault.fails else pages_by_rule(report.pages)[fault.name]:
                verdicts[number] = Verdict.worst([verdicts[number], verdict])
    return verdicts


def _occurrences(report: Report, accepted: bool) -> Iterator[Occurrence]:
    own = report.accepted if accepted else report.findings
    for finding, numbers in with_pages_concerned(own, report):
        yield Occurrence(finding, None, numbers)
    for page in report.pages:
        for finding in page.accepted if accepted else page.findings:
            yield Occurrence(finding, page.number, (page.number,))


def _with_steps(
    report: Report, faults: Sequence[Occurrence]
) -> tuple[list[Occurrence], tuple[Step, ...]]:
    """Steps with the same words become one, with the pages of them all. Failures come first."""
    pages = {page.number: page for page in report.pages}
    converted = report.conversion is not None
    drafts = [(o, step_for(o.finding, pages.get(o.page or 0), converted)) for o in faults]
    drafts.sort(key=lambda pair: (-pair[0].finding.severity.rank, _KINDS.index(pair[1].kind)))
    wanted = [*_steps_for_errors(report), *((draft, o.concerned) for o, draft in drafts)]

    numbers: defaultdict[str, set[int]] = defaultdict(set)
    first_step: dict[Rule, str] = {}  # a rule's remedy is given with its first step only
    for draft, concerned in wanted:
        numbers[draft.words].update(concerned)
        for rule in draft.technical:
            first_step.setdefault(rule, draft.words)
    steps: dict[str, Step] = {}
    for draft, _ in wanted:
        if draft.words not in steps:
            steps[draft.words] = replace(
                draft,
                pages=tuple(sorted(numbers[draft.words])),
                technical=tuple(rule for rule, words in first_step.items() if words == draft.words),
                command=report.ocr_command if draft.kind is StepKind.OCR else None,
            )
    return [o._replace(step=steps[draft.words]) for o, draft in drafts], tuple(steps.values())


def _steps_for_errors(report: Report) -> Iterator[tuple[Step, Sequence[int]]]:
    unchecked = [page for page in report.pages if page.error]
    yield from ((step_for_error(page.error_code), (page.number,)) for page in unchecked)
    if own_cause(report) and not unchecked:
        yield step_for_error(report.error_code), ()


def _requests(report: Report, faults: Sequence[Fault]) -> Iterator[Request]:
    """Beside a failure, a warning is worth raising only if its remedy is a new copy."""
    if own_cause(report) and report.error_code in SENDERS_FAULTS:
        symptom, ask_for, _ = SENDERS_FAULTS[report.error_code]
        yield Request(symptom, (), ask_for, urgent=True)
    has_failure = any(fault.fails and fault.rule.ask_for for fault in faults)
    for fault in faults:
        rule = fault.rule
        # A small flaw that a better extractor does not have is the recipient's own affair.
        minor = has_failure or fault.gravest.blame is Blame.EXTRACTOR
        if rule.ask_for and (fault.fails or rule.action is Action.REPLACE or not minor):
            pages = () if fault.is_about_file else fault.pages
            yield Request(rule.in_plain_words, pages, rule.ask_for, fault.fails)
