"""The words of the HTML report, whose readers may never have heard of a text layer."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

from textlayer.model.findings import Action, Blame, Finding, Verdict
from textlayer.model.page_ranges import named_pages
from textlayer.model.preflight import Topic
from textlayer.model.report import Report
from textlayer.model.wording import counted
from textlayer.report.escaping import as_pasted
from textlayer.report.faults import Fault
from textlayer.report.plain_words import has_text, headline, usable

FAULTS_IN_BANNER = 2
MOST_MARKED = 0.3  # where more of a sample is wrong, that is plain without marks

LABELS = {
    Verdict.FAIL: "Not usable",
    Verdict.ERROR: "Not checked",
    Verdict.WARN: "Needs a look",
    Verdict.PASS: "Fine",
}
SIGNS = {Verdict.FAIL: "✕", Verdict.ERROR: "?", Verdict.WARN: "!", Verdict.PASS: "✓"}
_OUTPUT_TITLES = {
    Verdict.PASS: "The converter's output passes",
    Verdict.WARN: "The converter's output needs a look",
    Verdict.FAIL: "The converter's output fails",
}


def title(report: Report, faults: list[Fault]) -> str:
    if report.verdict is Verdict.ERROR:
        some_done = any(page.verdict is not Verdict.ERROR for page in report.pages)
        return f"{'Part of this' if some_done else 'This'} file could not be checked"
    if report.conversion:
        return _OUTPUT_TITLES[report.verdict]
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
        return f"{usable(report)}, but the file needs a look"
    if not has_text(report):
        return f"There is no text in {subject}"
    return f"The text of {subject} can be trusted"


def cause(report: Report, faults: list[Fault]) -> str:
    if report.conversion:  # its headline gives the cause along with the step
        return ""
    sentences = [f"{report.error[0].upper()}{report.error[1:]}."] if report.error else []
    sentences += (fault.rule.in_plain_words for fault in faults[:FAULTS_IN_BANNER])
    if len(faults) > FAULTS_IN_BANNER:
        sentences.append(f"There are {len(faults)} problems in all.")
    return " ".join(sentences)


def next_step(report: Report, faults: list[Fault]) -> str:
    if report.conversion:
        return headline(report)
    steps = list(_steps(report, faults[0])) if faults else []
    if report.verdict is Verdict.WARN and any(fault.fails for fault in faults):
        steps.append("Your settings let the file pass all the same.")
    if aside := _set_aside(report):
        steps.append(f"Not shown here: {counted(aside, 'problem')} waived or ignored.")
    if steps or report.verdict is not Verdict.PASS:
        return " ".join(steps)
    if has_text(report):
        return "Copying, searching or translating it gives what the pages show."
    return "The pages show none either, so nothing is lost."


def _steps(report: Report, fault: Fault) -> Iterator[str]:
    if not fault.pages or fault.gravest.action is Action.REPLACE:
        yield advice(fault)
        return
    if fault.fails and fault.gravest.action is not Action.OCR:
        yield f"{named_pages(fault.failing_pages).capitalize()}: {advice(fault)}"
    if pages := [page.number for page in report.pages if page.action is Action.OCR]:
        yield f"Ask for the original file, or run text recognition (OCR) on {named_pages(pages)}."
    if warned := [page.number for page in report.pages if page.verdict is Verdict.WARN]:
        yield f"Look over {named_pages(warned)}."


def advice(fault: Fault) -> str:
    """The remedies for wrong characters are for programmers, so this gives everyone else's."""
    rule, finding = fault.rule, fault.gravest
    if rule.topic not in (Topic.CHARACTERS, Topic.READING_ORDER) or not rule.ask_for:
        return rule.remedy
    other_program = " Another program may copy it better." * (finding.blame is Blame.EXTRACTOR)
    if not fault.fails:
        return f"Correct these places after copying, or ask for the original.{other_program}"
    return f"Ask for {rule.ask_for}.{other_program} Failing that, run text recognition (OCR)."


def sample_parts(finding: Finding) -> Iterator[tuple[str, bool]]:
    """The sample as it would be pasted, in parts, each with whether it is known to be wrong."""
    said = as_pasted(finding.sample or "")
    wrong = [character in "□\ufffd" for character in said]
    if finding.shows:
        for change, start, stop, _, _ in SequenceMatcher(None, said, finding.shows).get_opcodes():
            if change != "equal":
                wrong[start:stop] = [True] * (stop - start)
    if sum(wrong) > MOST_MARKED * len(said):
        wrong = [False] * len(said)
    for is_wrong, part in groupby(zip(said, wrong, strict=True), key=lambda pair: pair[1]):
        yield "".join(character for character, _ in part), is_wrong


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
