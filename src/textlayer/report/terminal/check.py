"""The default report of `textlayer check`."""

import io
from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.text import Text

from textlayer.model.findings import Verdict
from textlayer.model.report import Report
from textlayer.report.conversion_words import conversion_rows
from textlayer.report.escaping import visible
from textlayer.report.formats import RunFacts
from textlayer.report.plain_words import all_findings, headline, notable, ocr_advice, with_blame
from textlayer.report.preflight_words import Total
from textlayer.report.terminal.decisions import decision_table
from textlayer.report.terminal.details import print_details
from textlayer.report.terminal.fonts import print_fonts_at_fault
from textlayer.report.terminal.hidden import print_hidden_text
from textlayer.report.terminal.preflight import print_preflights, print_total
from textlayer.report.terminal.style import badge, heading, indented, labelled, make_console
from textlayer.report.terminal.summary import print_summary
from textlayer.rules import rule_texts


def plain_text(reports: Iterable[Report], run: RunFacts) -> Iterator[str]:
    """The same report, for a file."""
    text = io.StringIO()
    for _ in print_reports(make_console(file=text), reports, run):
        pass
    yield text.getvalue()


def print_reports(console: Console, reports: Iterable[Report], run: RunFacts) -> Iterator[Report]:
    """Prints each report and hands it on, so that another format can be written as well."""
    total = Total()
    last_was_long = False
    for index, report in enumerate(reports):
        if not run.quiet:
            is_long = _has_body(report, run)
            if index and (is_long or last_was_long):
                console.print()
            print_headline(console, report)
            if is_long:
                _print_body(console, report, run)
            print_preflights(console, report)
            last_was_long = is_long or bool(report.preflight)
        total.add(report)
        yield report
    print_summary(console, run)
    if total.has_counts and (total.files > 1 or run.quiet):
        print_total(console, total)


def print_headline(console: Console, report: Report) -> None:
    """An error stays on one line, so that it can be found in a log."""
    path = (visible(report.path), "bold")
    line = Text.assemble(badge(report.verdict), " ", path, ": ", visible(headline(report)))
    console.print(line, soft_wrap=report.verdict is Verdict.ERROR or not console.is_terminal)


def _has_body(report: Report, run: RunFacts) -> bool:
    return bool(report.pages) and (run.verbose or report.verdict is not Verdict.PASS)


def _print_body(console: Console, report: Report, run: RunFacts) -> None:
    console.print()
    console.print(decision_table(report.pages, with_signals=not report.conversion))
    if report.conversion:
        heading(console, "Output")
        rows = conversion_rows(report.conversion)
        console.print(labelled((label, visible(value)) for label, value in rows))
    if not run.verbose and (about_file := notable(report.findings)):  # the details have them all
        heading(console, "Whole file")
        console.print(labelled((f.severity, f"{f.message} [{f.rule}]") for f in about_file))
    _print_waived(console, report)
    print_fonts_at_fault(console, report)
    print_hidden_text(console, report, run)
    _print_remedies(console, report)
    if run.verbose:
        print_details(console, report)
    for member in report.members:
        console.print()
        print_headline(console, member)
        if _has_body(member, run):
            _print_body(console, member, run)


def _print_waived(console: Console, report: Report) -> None:
    if reasons := dict.fromkeys((waived.rule, waived.reason) for waived in report.policy.waived):
        heading(console, "Waived")
        console.print(labelled((rule, visible(reason)) for rule, reason in reasons))


def _print_remedies(console: Console, report: Report) -> None:
    findings = sorted(notable(all_findings(report)), key=lambda finding: -finding.severity.rank)
    blames = {finding.rule: finding.blame for finding in reversed(findings)}
    if findings:
        heading(console, "What to do")
    for name in dict.fromkeys(finding.rule for finding in findings):
        console.print(with_blame(f"[{name}]", blames[name]))
        console.print(indented(rule_texts()[name].remedy))
    if report.ocr_command:
        heading(console, "To run OCR")
        console.print(ocr_advice(report))
        console.print(f"  {report.ocr_command}", soft_wrap=True)  # on one line, to be copied
