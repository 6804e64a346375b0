"""Answers for the extractors that the user named. Their text is compared, and then dropped."""

from collections.abc import Sequence
from dataclasses import replace

from textlayer.comparison.expected import expected_text
from textlayer.comparison.extractor_findings import findings_after_crash, findings_with
from textlayer.comparison.page_text import sorted_text
from textlayer.config.extractors import ALL, PYMUPDF
from textlayer.config.settings import Settings
from textlayer.decide.severity import verdict_of
from textlayer.decide.superseding import split_superseded
from textlayer.extractors.opened import Crash, OpenExtractors
from textlayer.model.extraction import ExtractorReport, PageExtraction, added_up, best_extractor
from textlayer.model.findings import Blame, Finding, Verdict
from textlayer.model.page import Page
from textlayer.model.report import PageReport, Report
from textlayer.rules.wrong import extractor_dependent


def with_extractors(
    report: PageReport, page: Page, extractors: OpenExtractors, settings: Settings
) -> PageReport:
    """With one extractor, the findings become its own. With all, they stay those of the file."""
    standing = split_superseded(report.findings)[0]
    expected = expected_text(report, standing, sorted_text(page, report.findings, False))
    found: dict[str, Sequence[Finding]] = {}
    for name in extractors.names:
        text = extractors.text(name, page)
        if isinstance(text, Crash):
            found[name] = findings_after_crash(name, text.error, expected, report.findings)
        else:
            found[name] = findings_with(name, text, expected, report.findings, settings)
    verdicts = {name: _verdict(findings) for name, findings in found.items()}
    tried = tuple(PageExtraction(*each) for each in verdicts.items())
    current = PYMUPDF
    if settings.extractor and settings.extractor.name != ALL:
        (current,) = extractors.names
        verdicts = {PYMUPDF: _verdict(report.findings), **verdicts}
        report = replace(report, findings=tuple(found[current]))
    best = min(verdicts, key=lambda name: verdicts[name].rank)
    at_fault = any(f.is_fault and f.blame is Blame.EXTRACTOR for f in found[current])
    helps = at_fault and verdicts[best] is not verdicts[current]
    return replace(report, extractors=tried, switch_to=best if helps else None)


def _verdict(findings: Sequence[Finding]) -> Verdict:
    return verdict_of(split_superseded(findings)[0])


def with_totals(report: Report) -> Report:
    counted = (Verdict.PASS, Verdict.WARN, Verdict.FAIL)
    totals = added_up(
        ExtractorReport(tried.extractor, *(int(tried.verdict is each) for each in counted))
        for page in report.pages
        for tried in page.extractors
    )
    return replace(
        report,
        findings=tuple(f for f in report.findings if f.rule != extractor_dependent.RULE.name),
        extractors=totals,
        recommended_extractor=best_extractor(totals).extractor if totals[1:] else None,
    )
