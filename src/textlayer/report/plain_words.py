"""The sentences that the reports for people share."""

from collections.abc import Iterable, Sequence

from textlayer.model.findings import Action, Blame, Finding, Severity, Verdict
from textlayer.model.page_ranges import named_pages
from textlayer.model.report import PageReport, Report, State, pages_with, with_members
from textlayer.model.wording import counted
from textlayer.rules import rule_texts

SIGNALS = {
    State.TEXT_PRESENT: "Text is present.",
    State.REPLACEMENT_CHARACTERS: "Some glyphs have no character.",
    State.IMAGE_WITHOUT_TEXT: "An image, and no text.",
    State.EMPTY: "No text and no image.",
}
CAUTIONS = {
    State.TEXT_PRESENT: "That text which extracts is correct and complete.",
    State.REPLACEMENT_CHARACTERS: "That all of the text is lost.",
    State.IMAGE_WITHOUT_TEXT: "That every such page is a scan.",
    State.EMPTY: "That every such page is blank.",
}
_BLAMES = {
    Blame.FILE: "The fault is in the file: every extractor meets it.",
    Blame.EXTRACTOR: "This depends on the extractor: some get it right.",
}


def headline(report: Report) -> str:
    """Whether the file's text can be trusted, and what to do."""
    if report.verdict is Verdict.ERROR:
        return f"Could not be checked: {report.error}."
    scope = f"Partial check, of {pages_phrase(report.pages)} only. " if report.partial else ""
    return scope + (_by_policy(report) or _judgement(report))


def has_text(report: Report) -> bool:
    return any(page.characters for page in report.pages)


def usable(report: Report) -> str:
    """Opens the sentence on a file that is only warned."""
    return "The text is usable" if has_text(report) else "There is no text to extract"


def pages_phrase(pages: Sequence[PageReport]) -> str:
    return named_pages([page.number for page in pages])


def ocr_advice(report: Report) -> str:
    """Introduces `report.ocr_command`."""
    advice = "This OCRmyPDF command writes a mended copy."
    if " -l " not in (report.ocr_command or ""):
        advice += " Unless the text is English, add its language, as in -l deu."
    return advice


def with_blame(text: str, blame: Blame | None) -> str:
    return f"{text} {_BLAMES[blame]}" if blame else text


def notable(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity is not Severity.INFO]


def all_findings(report: Report) -> list[Finding]:
    return [*report.findings, *(finding for page in report.pages for finding in page.findings)]


def _by_policy(report: Report) -> str | None:
    """Where the settings decided the verdict, it says nothing on whether to trust the text."""
    findings = [f for part in with_members(report) for f in notable(all_findings(part))]
    has_errors = any(finding.severity is Severity.ERROR for finding in findings)
    if report.verdict is Verdict.FAIL:
        return None if has_errors else f"Your settings fail it on warnings. {_judgement(report)}"
    if has_errors:
        return f"Your settings tolerate its faults. {_judgement(report)}"
    counts = {"waived": len(report.policy.waived), "ignored": report.policy.ignored}
    if aside := [f"{counted(count, 'finding')} {how}" for how, count in counts.items() if count]:
        rest = " Look over the other warnings." if findings else ""
        return f"Accepted by your settings, with {' and '.join(aside)}.{rest}"
    return None


def _judgement(report: Report) -> str:
    if report.conversion:
        from textlayer.report.conversion_words import conversion_judgement

        return conversion_judgement(report)
    for finding in report.findings:
        if finding.severity is Severity.ERROR:
            rule = rule_texts()[finding.rule]
            return f"The text cannot be trusted. {rule.summary} {rule.remedy}"
    if failing := [page for page in report.pages if page.verdict is Verdict.FAIL]:
        extent = ""
        if len(failing) < len(report.pages):
            extent = f" on {len(failing):,} of {len(report.pages):,} pages"
        return f"The text cannot be trusted{extent}: {_instructions(failing)}."
    if warned := [page for page in report.pages if page.verdict is Verdict.WARN]:
        return f"{usable(report)}, but look over {pages_phrase(warned)} first."
    if notes := notable(report.findings):
        return f"{usable(report)}, with a caution. {rule_texts()[notes[0].rule].summary}"
    if not has_text(report):
        return "There is no text to extract, and the pages show none."
    trust = f"The text can be trusted: extract it as it is ({counted(len(report.pages), 'page')})."
    if read := pages_with(report.pages, "ocr-layer"):
        return f"{trust} It comes from OCR on {named_pages(read)}, so check names and numbers."
    return trust


def _instructions(failing: Sequence[PageReport]) -> str:
    phrases = {
        Action.REPLACE: "ask for a new copy of {}",
        Action.OCR: "run OCR on {}",
        Action.REVIEW: "correct {} before use",
    }
    groups = {action: [page for page in failing if page.action is action] for action in phrases}
    return ", and ".join(phrases[a].format(pages_phrase(p)) for a, p in groups.items() if p)
