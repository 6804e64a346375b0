"""Turns a page's findings into those that hold for one extractor, given its text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from unicodedata import is_normalized

from textlayer.comparison.compare import compare_page
from textlayer.comparison.faults import is_hidden_text, is_wrong_in_file
from textlayer.comparison.findings import findings_by_page
from textlayer.comparison.letters import bare
from textlayer.comparison.wrong_text import as_written, spelling_that_shows
from textlayer.config.extractors import PYMUPDF
from textlayer.config.settings import Settings
from textlayer.model.conversion import ExpectedText, PageConversion
from textlayer.model.findings import Blame, Finding, Severity
from textlayer.rules.output._conversion_findings import fits
from textlayer.rules.output.extractor_fault import RULE

# What the rules about an output mean for an extractor: the gravest that each can be.
_APPLICABLE = {
    "broken-words": Severity.ERROR,
    "changed-numbers": Severity.ERROR,
    "lost-text": Severity.ERROR,
    "output-artefacts": Severity.ERROR,
    "skipped-ocr-layer": Severity.ERROR,
    "added-text": Severity.WARNING,  # an extractor invents nothing, so this is text out of sight
}
# With an extractor's blame, these say only that some may fail. The comparison tells if one does.
_PREDICTIONS = (
    "extractor-dependent",
    "form-text",
    "missing-tounicode",
    "private-use-characters",
    "unmapped-characters",
)
AROUND_MARK = 3  # characters; with them, a faulty spelling is seldom met elsewhere
_DASH = re.compile("[‐–−]")  # their shapes cannot be told apart


def findings_with(
    name: str, text: str, expected: ExpectedText, findings: Sequence[Finding], settings: Settings
) -> list[Finding]:
    if (
        expected.fault
        and _file_fails(expected, findings)
        and not _has_reading(text, expected.fault)
    ):
        return list(findings)
    conversion = replace(compare_page(expected, text), subject=f"The text from {name}")
    (page,) = conversion.pages
    kept = [finding for finding in findings if _touches(finding, page, name, text)]
    if _file_fails(expected, kept) or expected.wrong in kept:
        return kept
    found = findings_by_page(conversion, settings)
    faults = (f for f in (*found[page.number], *found[None]) if f.blame is Blame.EXTRACTOR)
    own = [_as_extractor_fault(fault) for fault in faults if fault.rule in _APPLICABLE]
    # One fault shows in several ways, and is told once.
    gravest = max(own, key=lambda fault: (fault.severity.rank, fault.share or 0), default=None)
    return [*kept, gravest] if gravest else kept


def findings_after_crash(
    name: str, error: str, expected: ExpectedText, findings: Sequence[Finding]
) -> list[Finding]:
    if _file_fails(expected, findings):
        return list(findings)
    return [*findings, RULE.finding(Severity.ERROR, f"{name} stops with an error ({error}).")]


def _file_fails(expected: ExpectedText, findings: Sequence[Finding]) -> bool:
    """Then no extractor can give the page, and none is blamed."""
    fault = expected.fault
    return bool(fault and fault.severity is Severity.ERROR and fault in findings)


def _has_reading(text: str, fault: Finding) -> bool:
    """Whether the text has what the page was seen to show in place of the fault."""
    if not fault.shows:
        return False
    shows, written = (_DASH.sub("-", as_written(each)) for each in (fault.shows, text))
    return shows in written


def _as_extractor_fault(fault: Finding) -> Finding:
    severity = min(fault.severity, _APPLICABLE[fault.rule], key=lambda each: each.rank)
    return replace(fault, rule=RULE.name, severity=severity)


def _touches(finding: Finding, page: PageConversion, name: str, text: str) -> bool:
    """Whether a finding on MuPDF's text holds for this text too."""
    if is_wrong_in_file(finding):
        return not (page.recovery and fits(page.recovery) and _has_reading(text, finding))
    if finding.blame is not Blame.EXTRACTOR or finding.rule == "reading-order":
        return True
    if finding.rule in _PREDICTIONS:
        return False
    if name == PYMUPDF and finding.is_fault and not is_hidden_text(finding):
        return True
    if finding.rule == "doubled-text" and page.expected.repeats:
        surplus = len(bare(text)) - page.trusted - len(bare(page.expected.hidden))
        return 2 * surplus > len(bare(page.expected.repeats))
    spelling = spelling_that_shows(finding)
    written = spelling(text)
    return any(spelling(faulty) in written for faulty in _faulty_parts(finding))


def _faulty_parts(finding: Finding) -> Iterator[str]:
    sample = finding.sample or ""
    if not finding.marks:
        yield sample
    for start, stop in finding.marks:
        yield sample[max(0, start - AROUND_MARK) : stop + AROUND_MARK]
        # A presentation form or a loose accent is a fault in whatever order it comes.
        yield from (c for c in sample[start:stop] if not is_normalized("NFKC", c))
