"""What a report says of the extractors that were tried."""

from collections.abc import Iterable
from dataclasses import dataclass

from textlayer.model.findings import Verdict


@dataclass(frozen=True)
class PageExtraction:
    extractor: str
    verdict: Verdict
    """The page's, with this extractor and before any waiver or ignored rule."""


@dataclass(frozen=True)
class ExtractorReport:
    """How many pages have each verdict with one extractor."""

    extractor: str
    passed: int
    warned: int
    failed: int


def best_extractor(totals: Iterable[ExtractorReport]) -> ExtractorReport:
    return min(totals, key=lambda total: (total.failed, total.warned))


def added_up(totals: Iterable[ExtractorReport]) -> tuple[ExtractorReport, ...]:
    """One for each extractor."""
    sums: dict[str, ExtractorReport] = {}
    for total in totals:
        so_far = sums.get(total.extractor, ExtractorReport(total.extractor, 0, 0, 0))
        sums[total.extractor] = ExtractorReport(
            total.extractor,
            so_far.passed + total.passed,
            so_far.warned + total.warned,
            so_far.failed + total.failed,
        )
    return tuple(sums.values())
