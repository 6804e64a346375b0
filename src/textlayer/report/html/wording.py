"""The words of the HTML report, whose readers may never have heard of a text layer."""

from collections.abc import Iterable

from textlayer.model.findings import Action, Verdict
from textlayer.model.page_ranges import format_pages
from textlayer.model.report import Report
from textlayer.model.wording import counted
from textlayer.report.faults import Fault

MAX_RANGES = 8

LABELS = {
    Verdict.FAIL: "Not usable",
    Verdict.ERROR: "Not checked",
    Verdict.WARN: "Needs a look",
    Verdict.PASS: "Fine",
}
SIGNS = {Verdict.FAIL: "✕", Verdict.ERROR: "?", Verdict.WARN: "!", Verdict.PASS: "✓"}

_STEPS = {
    Action.REPLACE: "Ask for a new copy of {}.",
    Action.OCR: "Ask for the original file, or run text recognition (OCR) on {}.",
    Action.REVIEW: "Correct {} before use.",
}


def pages_named(numbers: Iterable[int]) -> str:
    pages = list(numbers)
    ranges = format_pages(pages, ", ", MAX_RANGES).replace("-", "–")
    return f"{'page' if len(pages) == 1 else 'pages'} {ranges}"


def title(report: Report, faults: list[Fault]) -> str:
    if report.verdict is Verdict.ERROR:
        some_done = any(page.verdict is not Verdict.ERROR for page in report.pages)
        return f"{'Part of this' if some_done else 'This'} file could not be checked"
    checked = len(report.pages)
    failing = sum(page.verdict is Verdict.FAIL for page in report.pages)
    subject = "these pages" if report.partial else "this file"
    if failing == checked or any(fault.fails and not fault.pages for fault in faults):
        return f"The text of {subject} cannot be trusted"
    if failing:
        return f"The text cannot be trusted on {failing:,} of {counted(checked, 'page')}"
    if report.verdict is Verdict.FAIL:
        return f"The text of {subject} does not meet your settings"
    if _set_aside(report) and not faults:
        return f"Your settings accept {subject}"
    if report.verdict is Verdict.WARN:
        return "The text is usable, but needs a look"
    if not any(page.characters for page in report.pages):
        return f"There is no text in {subject}"
    return f"The text of {subject} can be trusted"


def next_step(report: Report, faults: list[Fault]) -> str:
    steps = [f"{report.error[0].upper()}{report.error[1:]}."] if report.error else []
    failing = [page for page in report.pages if page.verdict is Verdict.FAIL]
    if whole := [fault for fault in faults if not fault.pages and (fault.fails or not failing)]:
        steps.append(f"{whole[0].rule.in_plain_words} {whole[0].rule.remedy}")
    if not (whole and whole[0].fails):
        for action, step in _STEPS.items():
            if pages := [page.number for page in failing if page.action is action]:
                steps.append(step.format(pages_named(pages)))
        if warned := [page.number for page in report.pages if page.verdict is Verdict.WARN]:
            steps.append(f"Look over {pages_named(warned)}.")
    if report.verdict is Verdict.WARN and any(fault.fails for fault in faults):
        steps.append("Your settings let the file pass all the same.")
    if aside := _set_aside(report):
        steps.append(f"Not shown here: {counted(aside, 'problem')} waived or ignored.")
    if steps:
        return " ".join(steps)
    if any(page.characters for page in report.pages):
        return "Copying, searching or translating it gives what the pages show."
    return "The pages show none either, so nothing is lost."


def _set_aside(report: Report) -> int:
    return report.policy.ignored + len(report.policy.waived)


def batch_title(counts: dict[Verdict, int]) -> str:
    files = counted(sum(counts.values()), "file")
    if failing := counts.get(Verdict.FAIL):
        return f"The text cannot be trusted in {failing:,} of {files}"
    if unchecked := counts.get(Verdict.ERROR):
        return f"{unchecked:,} of {files} could not be checked"
    if warned := counts.get(Verdict.WARN):
        return f"All {files} are usable, but {warned:,} {'needs' if warned == 1 else 'need'} a look"
    return f"The text of all {files} can be trusted" if counts else "No file was checked"
