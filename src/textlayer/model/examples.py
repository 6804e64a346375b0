"""Pictures of a fault, for the HTML report."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from textlayer.model.findings import Box, Finding, Severity

EXAMPLES_PER_FAULT = 3  # in one file, for each rule and severity, besides failed pages
ILLUSTRATED_FILES = 40  # in one run: a few seconds of drawing, and a report of about 4 MB
PICTURED_PAGES = 300  # failed pages in one run, which add some 12 MB to its report

# A crop on screen. Small print is enlarged further, until its line is tall enough to read.
CROP_WIDTH, CROP_HEIGHT, READABLE_LINE = 550, 210, 22  # pixels
LEAST_ZOOM, MOST_ZOOM = 2, 6  # pixels for each point
FOCUS_MARGIN = (1, 1.5)  # points, so that the outline does not touch the letters


@dataclass(frozen=True)
class Example:
    page: int
    width: float
    height: float
    finding: Finding
    """The gravest of its rule on the page."""
    focus: Box | None = None
    """The place that the crop is about."""
    crop_box: Box | None = None
    page_picture: str | None = None
    """A `data:` URI, as is `crop_picture`."""
    crop_picture: str | None = None

    def in_brief(self) -> "Example":
        """A crop with no sample to hold it against is not worth its size on page after page."""
        if self.finding.sample:
            return self
        return replace(self, focus=None, crop_box=None, crop_picture=None)

    @property
    def crop_width(self) -> int:
        """In pixels on screen."""
        if not (self.crop_box and self.focus):
            return 0
        left, top, right, bottom = self.crop_box
        line = max(1, self.focus[3] - self.focus[1] - 2 * FOCUS_MARGIN[1])
        zoom = min(MOST_ZOOM, max(LEAST_ZOOM, READABLE_LINE / line))
        return round((right - left) * min(zoom, CROP_HEIGHT / max(1, bottom - top)))


def first_examples(examples: Iterable[Example], most_pages: int) -> tuple[Example, ...]:
    """The first few of each fault, and one for each of the first failed pages.

    `examples` come in page order, with each page's gravest first.
    """
    seen: Counter[tuple[str, Severity]] = Counter()
    failed: set[int] = set()
    kept = []
    for example in examples:
        fault = example.finding.rule, example.finding.severity
        seen[fault] += 1
        is_new_failure = example.finding.severity is Severity.ERROR and example.page not in failed
        if is_new_failure:
            failed.add(example.page)
        if seen[fault] <= EXAMPLES_PER_FAULT:
            kept.append(example)
        elif is_new_failure and len(failed) <= most_pages:
            kept.append(example.in_brief())
    return tuple(kept)


def failed_pages(examples: Iterable[Example]) -> set[int]:
    return {example.page for example in examples if example.finding.severity is Severity.ERROR}
