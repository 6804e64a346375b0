"""The few sentences that lead every report for people: can the text be trusted, and what next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from textlayer.decide.faults import Fault
from textlayer.decide.steps import StepKind
from textlayer.model.findings import Action, Blame, Finding, Severity, Verdict
from textlayer.model.page_ranges import named_pages
from textlayer.model.preflight import Topic
from textlayer.model.report import Report, all_findings, files_in, is_wrapper, with_members
from textlayer.model.wording import counted, percent

UNVERIFIED_SHARE = 0.1  # of a page; if that much were wrong, the page would fail
MOST_RANGES = 3  # of pages in a headline; the steps have them all

_INSTRUCTIONS = {
    StepKind.REPLACE: "ask for a new copy of {pages}",
    StepKind.OCR: "run OCR on {pages}",
    StepKind.SWITCH: "try another {tool} on {pages}",
    StepKind.CORRECT: "correct {pages} before use",
    StepKind.REVIEW: "look over {pages}",
}
_OUTCOMES = {
    Verdict.PASS: "passed",
    Verdict.WARN: "passed with warnings",
    Verdict.FAIL: "failed",
    Verdict.ERROR: "could not be checked",
}
# The first that applies is the title of a file that is only warned.
_WARNINGS = {
    Topic.CHARACTERS: "Some text may copy wrongly",
    Topic.COMPLETE: "Some text may not copy",
    Topic.READING_ORDER: "Some text may copy out of order",
    Topic.HIDDEN: "Some text is hidden",
}


@dataclass(frozen=True)
class Headline:
    title: str
    """What is true of the file, with no full stop."""
    instruction: str = ""
    """Follows the title after a colon."""
    cause: str = ""
    """A sentence on a fault of the whole file, which no list of pages would explain."""
    remarks: tuple[str, ...] = ()
    """Sentences that qualify the title: what was left out, accepted or not verified."""

    def __str__(self) -> str:
        opening = f"{self.title}: {self.instruction}." if self.instruction else f"{self.title}."
        return " ".join(filter(None, (opening, self.cause, *self.remarks)))


def headline(report: Report, faults: Sequence[Fault], notes: Sequence[Fault]) -> Headline:
    if is_wrapper(report):
        return _of_wrapper(report)
    if report.verdict is Verdict.ERROR:
        in_part = any(part.verdict is not Verdict.ERROR for part in report.pages or report.members)
        return Headline("Could not be checked" + " in full" * in_part, report.error or "")
    accepted = _accepted(report)
    remarks = [*_settings_remarks(report), *_cautions(report, notes)]
    if faults:
        gravest = [fault for fault in faults if fault.fails] or faults
        instruction = _instruction(report, gravest)
        remarks += [f"Besides, {accepted}."] if accepted else []
        title = _failure(report, gravest) if gravest[0].fails else _warning(report, gravest)
        return Headline(title, instruction, _cause(gravest, instruction), tuple(remarks))
    if report.verdict is not Verdict.PASS:
        return Headline("A PDF inside it has faults", remarks=tuple(remarks))
    if accepted:
        return Headline(f"Accepted by your settings, with {accepted}", remarks=tuple(remarks))
    title, instruction = _success(report, notes)
    return Headline(title, instruction, remarks=tuple(remarks))


def outcomes(verdicts: Counter[Verdict]) -> str:
    return ", ".join(f"{verdicts[v]:,} {words}" for v, words in _OUTCOMES.items() if verdicts[v])


def _of_wrapper(report: Report) -> Headline:
    verdicts = Counter(part.verdict for part in files_in(report))
    if not verdicts:
        return Headline("Some of its files are not PDFs, and were not counted")
    noun = "file" if verdicts[Verdict.ERROR] else "PDF"
    return Headline(f"{counted(verdicts.total(), noun)} inside", outcomes(verdicts))


def _failure(report: Report, failures: Sequence[Fault]) -> str:
    subject = "output" if report.conversion else "text"
    if len(report.extractors) == 1 and all(f.gravest.blame is Blame.EXTRACTOR for f in failures):
        subject += f" from {report.extractors[0].extractor}"
    title = f"The {subject} cannot be trusted"
    failing = len({number for fault in failures for number in fault.failing_pages})
    if failing < len(report.pages) and not any(fault.is_about_file for fault in failures):
        return f"{title} on {failing:,} of {len(report.pages):,} pages"
    return title


def _warning(report: Report, warnings: Sequence[Fault]) -> str:
    if report.conversion:
        return "The output needs a look"
    if not _has_text(report):
        return "There is no text to extract"
    topics = {fault.rule.topic for fault in warnings}
    return next((title for t, title in _WARNINGS.items() if t in topics), "The file needs a look")


def _success(report: Report, notes: Sequence[Fault]) -> tuple[str, str]:
    pages = counted(len(report.pages), "page")
    if not report.conversion:
        if _has_text(report):
            tool = f"with {report.extractors[0].extractor}" if len(report.extractors) == 1 else ""
            return "The text can be trusted", f"extract it {tool or 'as it is'} ({pages})"
        return "There is no text to extract, and the pages show none", ""
    if any(note.name == "recovered-text" for note in notes):
        return "The output fits the PDF", ""
    if report.conversion.coverage is None:
        return "The PDF shows no text, so the output lacks none", ""
    share = percent(report.conversion.coverage)
    return f"The output holds the PDF's text ({share} of it, from {pages})", ""


def _instruction(report: Report, gravest: Sequence[Fault]) -> str:
    """Failures get a phrase for each kind of step. Warnings all call for a look."""
    pages: dict[StepKind, set[int]] = {kind: set() for kind in _INSTRUCTIONS}
    for fault in gravest:
        for finding, page, _, step in fault.occurrences:
            if page and step and not fault.is_about_file:
                if finding.severity is Severity.ERROR:
                    pages[step.kind].add(page)
                elif not fault.fails:
                    pages[StepKind.REVIEW].add(page)
    tool = "converter" if report.conversion else "extractor"
    phrases = [
        _INSTRUCTIONS[kind].format(pages=_named(numbers), tool=tool)
        for kind, numbers in pages.items()
        if numbers
    ]
    return (", and " if len(phrases) == 2 else "; ").join(phrases)


def _cause(gravest: Sequence[Fault], instruction: str) -> str:
    """Beside an instruction for pages, it is given only if it outweighs that."""
    for fault in gravest:
        if fault.is_about_file and (not instruction or fault.gravest.action is Action.REPLACE):
            return fault.rule.summary
    return ""


def _accepted(report: Report) -> str:
    counts = {"waived": len(report.policy.waived), "ignored": report.policy.ignored}
    return " and ".join(f"{counted(n, 'finding')} {how}" for how, n in counts.items() if n)


def _settings_remarks(report: Report) -> Iterator[str]:
    if report.partial:
        yield f"Partial check, of {_named([page.number for page in report.pages])} only."
    findings = (finding for part in with_members(report) for finding in all_findings(part))
    has_errors = any(finding.severity is Severity.ERROR for finding in findings)
    if report.verdict is Verdict.FAIL and not has_errors:
        yield "Your settings fail it on warnings."
    elif report.verdict is not Verdict.FAIL and has_errors:
        yield "Your settings tolerate its faults."


def _cautions(report: Report, notes: Sequence[Fault]) -> Iterator[str]:
    """What is known to weaken the verdict on pages that do not fail."""
    by_name = {note.name: note for note in notes}
    if note := by_name.get("unverified-text"):
        shares: defaultdict[int | None, float] = defaultdict(float)
        for finding, page, _, _ in note.occurrences:
            shares[page] += finding.share or 0
        sound = (page.number for page in report.pages if page.verdict is not Verdict.FAIL)
        if pages := [number for number in sound if shares[number] > UNVERIFIED_SHARE]:
            yield f"Over a tenth of the text could not be verified on {_named(pages)}."
    if report.verdict is not Verdict.PASS:
        return
    if note := by_name.get("ocr-layer"):
        yield f"It comes from OCR on {_named(note.pages)}, so check names and numbers."
    if note := by_name.get("recovered-text"):
        yield f"For {_named(note.pages)}, only its length could be judged."
    noted = (occurrence for note in notes for occurrence in note.occurrences)
    if pages := [n for o in noted if depends_on_extractor(o.finding) for n in o.concerned]:
        yield f"On {_named(pages)}, the result depends on the extractor."


def depends_on_extractor(note: Finding) -> bool:
    """A font that is not embedded only might make extractors differ, and is in many files."""
    return note.blame == Blame.EXTRACTOR and note.rule != "font-not-embedded"


def _has_text(report: Report) -> bool:
    return any(page.characters for page in report.pages)


def _named(pages: Iterable[int]) -> str:
    return named_pages(set(pages), MOST_RANGES)
