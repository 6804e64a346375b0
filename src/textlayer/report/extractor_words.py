"""What the reports for people say of the extractors that were tried."""

from collections.abc import Iterable, Iterator, Sequence

from textlayer.model.extraction import ExtractorReport, best_extractor
from textlayer.model.wording import counted

HEADERS = ("Extractor", "Pages that pass", "Warn", "Fail")


def extractor_rows(totals: Iterable[ExtractorReport]) -> Iterator[tuple[str, ...]]:
    for total in totals:
        yield total.extractor, *(f"{n:,}" for n in (total.passed, total.warned, total.failed))


def recommendation(totals: Sequence[ExtractorReport]) -> str:
    best = best_extractor(totals)
    if len({(total.failed, total.warned) for total in totals}) == 1:
        return f"They all do equally well. Use any, such as {best.extractor}."
    if best.failed:
        return f"Use {best.extractor}. With it, {counted(best.failed, 'page')} would still fail."
    return f"Use {best.extractor}."
