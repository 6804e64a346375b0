"""What the reports for people say of a converter's output."""

from collections.abc import Iterator

from textlayer.model.conversion_report import ConversionReport
from textlayer.model.findings import Action, Severity, Verdict
from textlayer.model.page_ranges import listed_pages, named_pages
from textlayer.model.report import PageReport, Report, pages_with
from textlayer.model.wording import counted, percent
from textlayer.report.plain_words import pages_phrase
from textlayer.rules import rule_texts

_STEPS = {
    "lost-text": "The converter lost text on {}: try another converter.",
    "skipped-ocr-layer": "The converter skipped the sound OCR text on {}: try another converter. "
    "No new OCR is needed.",
    Action.OCR: "The PDF has no usable text for {}: run OCR, then convert again.",
    Action.REPLACE: "No converter can mend {}: ask for a new copy.",
    Action.REVIEW: "The output has the PDF's own faults on {}: correct them before use.",
}
# These say only that something is amiss. The pages' findings say what to do.
_VAGUE = ("low-yield", "output-artefacts", "second-opinion")


def conversion_judgement(report: Report) -> str:
    if steps := _steps(report):
        return " ".join(["The output cannot be trusted.", *steps])
    if warned := [page for page in report.pages if page.verdict is Verdict.WARN]:
        return f"The output is usable, but look over {pages_phrase(warned)} first."
    if any(finding.severity is Severity.WARNING for finding in report.findings):
        return "The output is usable, but read the note on the whole file first."
    if read := pages_with(report.pages, "recovered-text"):
        return f"The output fits the PDF. For {named_pages(read)}, only its length could be judged."
    if not report.conversion or report.conversion.coverage is None:
        return "The PDF shows no text, so the output lacks none."
    share, pages = percent(report.conversion.coverage), counted(len(report.pages), "page")
    return f"The output holds the PDF's text ({share} of it, from {pages})."


def _steps(report: Report) -> list[str]:
    """Whose fault a failure is, and what to do."""
    failing = [rule_texts()[f.rule] for f in report.findings if f.severity is Severity.ERROR]
    if exact := [rule for rule in failing if rule.name not in _VAGUE]:
        return [f"{exact[0].summary} {exact[0].remedy}"]
    groups: dict[str, list[PageReport]] = {cause: [] for cause in _STEPS}
    for page in report.pages:
        errors = (finding for finding in page.findings if finding.severity is Severity.ERROR)
        for cause in {f.rule if f.rule in _STEPS else f.action or Action.REVIEW for f in errors}:
            groups[cause].append(page)
    steps = [_STEPS[cause].format(pages_phrase(pages)) for cause, pages in groups.items() if pages]
    return steps or [f"{rule.summary} {rule.remedy}" for rule in failing[:1]]


def conversion_rows(conversion: ConversionReport) -> Iterator[tuple[str, str]]:
    if conversion.output:
        yield "File", conversion.output
    paragraphs = counted(conversion.paragraphs, "paragraph")
    yield "Yield", f"{counted(conversion.characters, 'character')}, {paragraphs}"
    if conversion.coverage is not None:
        yield "Coverage", f"{percent(conversion.coverage)} of the PDF's trusted text"
    if conversion.dropped_pages:
        yield "Dropped pages", listed_pages(conversion.dropped_pages)
