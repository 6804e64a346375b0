"""Which pages each fault's card displays, and where on the cards each tile of the map leads."""

from dataclasses import dataclass
from typing import NamedTuple

from textlayer.decide.advice import Advice
from textlayer.decide.faults import Fault
from textlayer.model.examples import Example
from textlayer.model.findings import Finding, Verdict
from textlayer.model.report import PageReport, Report
from textlayer.report.html.page_map import PageMap, page_map


class Case(NamedTuple):
    """A fault on one page."""

    page: int
    finding: Finding
    example: Example | None
    """None where the page is not pictured."""


class Card(NamedTuple):
    fault: Fault
    cases: list[Case]
    """The most telling, then the others in page order. A fault of the file may have none."""


@dataclass(frozen=True)
class Layout:
    map: PageMap
    cards: list[Card]
    unchecked: list[PageReport]
    """Those that a tile leads to."""
    anchors: dict[int, str]
    """For each tile's page, the end of the id of its place."""


def lay_out(report: Report, advice: Advice) -> Layout:
    """A card has every page that is pictured, and every one that a tile leads to."""
    map = page_map(advice)
    tiled = {tile.page for tile in map.tiles if tile.verdict is not Verdict.PASS}
    cards = [Card(fault, _cases(report, fault, tiled)) for fault in advice.faults]
    unchecked = [page for page in report.pages if page.error and page.number in tiled]
    anchors = {n: fault.name for fault in reversed(advice.faults) for n in fault.pages}
    cases = [(case, card.fault) for card in reversed(cards) for case in card.cases]
    for case, fault in sorted(cases, key=lambda pair: _weight(pair[0])):
        if case.finding.severity.verdict is advice.page_verdicts[case.page]:
            anchors[case.page] = f"{fault.name}-{case.page}"
    anchors |= {page.number: f"unchecked-{page.number}" for page in unchecked}
    return Layout(map, cards, unchecked, {n: anchors[n] for n in tiled if n in anchors})


def _cases(report: Report, fault: Fault, tiled: set[int]) -> list[Case]:
    """A page where the fault was waived or ignored is no occurrence, so its picture is left out."""
    examples = {e.page: e for e in report.examples if e.finding.rule == fault.name}
    cases: dict[int, Case] = {}
    for finding, page, pages, _ in sorted(
        fault.occurrences, key=lambda o: -o.finding.severity.rank
    ):
        for number in examples.keys() & pages:
            cases.setdefault(number, Case(number, examples[number].finding, examples[number]))
        if page in tiled:
            cases.setdefault(page, Case(page, finding, None))
    in_order = [cases[page] for page in sorted(cases)]
    first = max(in_order, key=lambda case: (case.example is not None, _weight(case)), default=None)
    return sorted(in_order, key=lambda case: case is not first)


def _weight(case: Case) -> tuple[int, bool, bool]:
    return case.finding.severity.rank, case.example is not None, bool(case.finding.sample)
