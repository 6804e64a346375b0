"""From findings to verdicts, actions and exit codes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from textlayer.decide.severity import verdict_of
from textlayer.model.findings import Action, Finding, Severity, Verdict
from textlayer.model.policy import FailOn
from textlayer.model.report import PageReport, Report, pages_by_rule

EXIT_CODES = {Verdict.PASS: 0, Verdict.WARN: 0, Verdict.FAIL: 1, Verdict.ERROR: 2}


def page_action(findings: Sequence[Finding], characters: int) -> Action:
    """The heaviest remedy that any finding calls for. A fault calls for review at least."""
    actions = [finding.action for finding in findings if finding.action]
    actions += [Action.REVIEW for finding in findings if finding.is_fault]
    default = Action.EXTRACT if characters else Action.SKIP
    return max(actions, key=lambda action: action.rank, default=default)


def needs_ocr(page: PageReport) -> bool:
    """A page whose only such fault is accepted keeps its action, but is left alone."""
    return page.action is Action.OCR and any(f.action is Action.OCR for f in page.findings)


def is_failure(finding: Finding, fail_on: FailOn) -> bool:
    return finding.severity is Severity.ERROR or fail_on.fails(finding.severity.verdict)


def with_pages_concerned(
    findings: Iterable[Finding], report: Report
) -> Iterator[tuple[Finding, Sequence[int]]]:
    """For findings about the file: the pages with its font or a note of its rule, or else all."""
    by_font: dict[str | None, Sequence[int]] = {font.id: font.pages for font in report.fonts}
    by_rule, every_page = pages_by_rule(report.pages), [page.number for page in report.pages]
    for finding in findings:
        yield finding, by_font.get(finding.font_id) or by_rule[finding.rule] or every_page


def font_verdicts(pages: Iterable[PageReport]) -> defaultdict[str | None, Verdict]:
    verdicts: defaultdict[str | None, Verdict] = defaultdict(lambda: Verdict.PASS)
    for page in pages:
        for finding in page.findings:
            font = finding.font_id
            verdicts[font] = Verdict.worst([verdicts[font], finding.severity.verdict])
    return verdicts


def file_verdict(report: Report, counts_words: bool) -> Verdict:
    """Its pages and members must have theirs. No setting lets what was not checked pass."""
    own, pages = verdict_of(report.findings), [page.verdict for page in report.pages]
    fail_on = report.policy.fail_on
    failing = sum(map(fail_on.fails, pages))
    if report.error or Verdict.ERROR in pages:
        verdict = Verdict.ERROR
    elif fail_on.fails(own) or (failing and failing / len(pages) > report.policy.tolerated_share):
        verdict = Verdict.FAIL
    elif counts_words and report.other_files:
        verdict = Verdict.WARN
    else:
        verdict = Verdict.PASS if Verdict.worst([own, *pages]) is Verdict.PASS else Verdict.WARN
    return Verdict.worst([verdict, *(member.verdict for member in report.members)])


def ci_level(finding: Finding, report: Report) -> Severity:
    """`error` exactly where the finding makes the run exit with 1 or 2."""
    held_against = report.verdict in (Verdict.FAIL, Verdict.ERROR)
    if held_against and report.policy.fail_on.fails(finding.severity.verdict):
        return Severity.ERROR
    return Severity.WARNING if finding.is_fault else Severity.INFO
