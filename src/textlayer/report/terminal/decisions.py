"""The decision table: pages that share a verdict and its reasons share a row."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.table import Table
from rich.text import Text

from textlayer.model.findings import Action, Finding, Verdict
from textlayer.model.page_ranges import listed_pages
from textlayer.model.report import PageReport
from textlayer.model.wording import percent
from textlayer.report.escaping import visible
from textlayer.report.plain_words import CAUTIONS, SIGNALS, notable
from textlayer.report.terminal.style import badge, labelled, table
from textlayer.rules import rule_texts

MAX_RANGES_IN_ROW = 12  # -v and JSON list every page
_PAGES_WIDTH = 10
_LABEL_WIDTH = len("conclude")  # so that the rows line up, whichever labels each has


def decision_table(pages: Sequence[PageReport], with_signals: bool) -> Table:
    """Signals are about the PDF, so they are left out where an output is judged."""
    groups: defaultdict[object, list[PageReport]] = defaultdict(list)
    for page in pages:
        rules = frozenset(finding.rule for finding in _telling(page))
        signal = page.state if rules else None
        groups[page.verdict, page.action, signal, rules, page.error].append(page)
    decisions = table("Pages", "Verdict", "Why", lines=True)
    decisions.columns[0].max_width = _PAGES_WIDTH
    for group in groups.values():
        decisions.add_row(
            listed_pages((page.number for page in group), MAX_RANGES_IN_ROW),
            Text("\n").join([badge(group[0].verdict), Text(group[0].action)]),
            labelled(_reasons(group, with_signals), _LABEL_WIDTH if with_signals else 0),
        )
    return decisions


def _telling(page: PageReport) -> Sequence[Finding]:
    """Notes matter only where they explain why a page is not simply to be extracted."""
    return notable(page.findings) or (() if page.action is Action.EXTRACT else page.findings)


def _reasons(group: Sequence[PageReport], with_signals: bool) -> Iterator[tuple[str, str]]:
    page = group[0]
    if page.error:
        yield "Not checked", visible(page.error)
        return
    by_rule: defaultdict[str, list[Finding]] = defaultdict(list)
    for member in group:
        for finding in _telling(member):
            by_rule[finding.rule].append(finding)
    if with_signals:
        yield "Signal", SIGNALS[page.state]
    if not by_rule:
        yield "Found", "No fault."
    for index, findings in enumerate(by_rule.values()):
        yield "" if index else "Found", f"{_found(findings, group)} [{findings[0].rule}]"
    if with_signals and page.verdict is not Verdict.PASS:
        yield "Do not\nconclude", CAUTIONS[page.state]


def _found(findings: Sequence[Finding], group: Sequence[PageReport]) -> str:
    if len({finding.message for finding in findings}) == 1:
        return findings[0].message
    rule = rule_texts()[findings[0].rule]
    shares = [
        min(1.0, sum(f.share or 0 for f in page.findings if f.rule == rule.name)) for page in group
    ]
    if not max(shares):
        return rule.summary
    extent = "It affects {} of the page." if len(group) == 1 else "The worst page has {} affected."
    return f"{rule.summary} {extent.format(percent(max(shares)))}"
