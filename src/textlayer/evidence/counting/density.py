"""How much text a document yields for its length."""

from collections.abc import Sequence

from textlayer.model.page_ranges import consecutive_runs
from textlayer.model.report import Density, PageReport

MIN_PARAGRAPHS = 2
PAGES_PER_PARAGRAPH = 3  # lenient enough for slides and forms


def expected_paragraphs(pages: int) -> int:
    return max(MIN_PARAGRAPHS, pages // PAGES_PER_PARAGRAPH)


def measure_density(pages: Sequence[PageReport], floor: float) -> Density:
    counts = sorted(page.characters for page in pages)
    low_runs = consecutive_runs(page.number for page in pages if page.characters < floor)
    return Density(
        mean_characters=round(sum(counts) / len(counts), 1),
        median_characters=(counts[len(counts) // 2] + counts[(len(counts) - 1) // 2]) / 2,
        non_empty_share=round(sum(map(bool, counts)) / len(counts), 4),
        longest_low_run=max((last - first + 1 for first, last in low_runs), default=0),
        paragraphs=sum(page.paragraphs for page in pages),
        expected_paragraphs=expected_paragraphs(len(pages)),
        floor=floor,
    )
