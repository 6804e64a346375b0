"""The words of the HTML report, whose readers may never have heard of a text layer."""

import re
from collections.abc import Iterator

from textlayer.decide.advice import Advice
from textlayer.model.findings import Blame, Finding, Verdict
from textlayer.model.report import Report
from textlayer.model.wording import counted
from textlayer.report.escaping import as_pasted
from textlayer.report.plain_words import error_sentence
from textlayer.report.samples import marked_parts
from textlayer.rules._rule import Rule

FAULTS_IN_BANNER = 2

LABELS = {
    Verdict.FAIL: "Not usable",
    Verdict.ERROR: "Not checked",
    Verdict.WARN: "Needs a look",
    Verdict.PASS: "Fine",
}
SIGNS = {Verdict.FAIL: "✕", Verdict.ERROR: "?", Verdict.WARN: "!", Verdict.PASS: "✓"}
_NAME_BREAK = re.compile(r"([/\\!]|\.[A-Za-z0-9]+(?=$|!))")


def name_parts(path: str) -> list[str]:
    """Its folders, its name and its extension, and the signs between them."""
    return _NAME_BREAK.split(path)


def captions(finding: Finding, rule: Rule) -> tuple[str, str]:
    """Those of `finding.shows` and of `finding.sample`."""
    if rule.check_conversion:
        return "The PDF has", "The output has"
    if rule.name == "extractor-fault":
        return "The PDF has", "The extractor gives"
    gives = "can give" if finding.blame is Blame.EXTRACTOR else "gives"
    return "The page shows", f"Copying it {gives}"


def cause(report: Report, advice: Advice) -> str:
    sentences = [error_sentence(report)] if report.error else []
    sentences += (fault.rule.in_plain_words for fault in advice.faults[:FAULTS_IN_BANNER])
    if len(advice.faults) > FAULTS_IN_BANNER:
        sentences.append(f"There are {len(advice.faults)} problems in all.")
    return " ".join([*sentences, *advice.headline.remarks])


def sample_parts(finding: Finding) -> Iterator[tuple[str, bool]]:
    """The sample as it would be pasted, in parts, each with whether it is known to be wrong."""
    return marked_parts(as_pasted(finding.sample or ""), finding.marks)


def batch_title(counts: dict[Verdict, int], of_outputs: bool) -> str:
    text = "output" if of_outputs else "text"
    files = counted(sum(counts.values()), "file")
    if failing := counts.get(Verdict.FAIL):
        return f"The {text} cannot be trusted in {failing:,} of {files}"
    if unchecked := counts.get(Verdict.ERROR):
        return f"{unchecked:,} of {files} could not be checked"
    if warned := counts.get(Verdict.WARN):
        return f"{warned:,} of {files} {'needs' if warned == 1 else 'need'} a look"
    return f"The {text} of all {files} can be trusted" if counts else "No file was checked"


def batch_remark(counts: dict[Verdict, int]) -> str:
    """Files that were not checked must not hide behind a title on those that failed."""
    unchecked = counts.get(Verdict.FAIL) and counts.get(Verdict.ERROR)
    return f"Besides, {counted(unchecked, 'file')} could not be checked." if unchecked else ""
