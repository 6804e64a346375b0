"""Takes the pictures that illustrate a page's faults."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from textlayer.config.settings import Settings
from textlayer.decide.quoting import boxes_to_blank
from textlayer.model.examples import (
    CROP_HEIGHT,
    CROP_WIDTH,
    EXAMPLES_PER_FAULT,
    FOCUS_MARGIN,
    Example,
)
from textlayer.model.findings import Box, Finding, Severity
from textlayer.model.page import Page, once_per_document

SHARPNESS = 2  # pixels in a picture for each on screen
PAGE_PIXELS = (SHARPNESS * 200, SHARPNESS * 260)
CROP_MARGIN = (16, 9)  # points around the box, so that it is seen in its setting
# Of a region with no sample to match, such as a whole scan, its first few lines are enough.
MAX_REGION = (540, 84)
WINDOWS_TRIED = 12


def take_examples(
    page: Page, findings: Sequence[Finding], settings: Settings
) -> tuple[Example, ...]:
    """`findings` come gravest first."""
    gravest = {finding.rule: finding for finding in reversed(findings)}
    wanted = [f for f in findings if gravest[f.rule] is f and _is_wanted(page, f)]
    examples = [_framed(page, finding) for finding in wanted]
    if settings.no_content or not examples:
        return tuple(examples)
    blanked = boxes_to_blank(page, settings)
    whole = page.source.picture((0, 0, page.width, page.height), *PAGE_PIXELS, blanked)
    return tuple(
        replace(example, page_picture=whole, crop_picture=_crop(page, example, blanked))
        for example in examples
    )


@once_per_document
def _pages_drawn(rule: str, severity: Severity) -> set[int]:
    return set()


def _is_wanted(page: Page, finding: Finding) -> bool:
    """Makes a long scan cost a few renders, and not one a page.

    A fault is passed over only once this worker has drawn enough earlier pages with it. So every
    example that `first_examples` keeps is drawn, however the pages are shared out.
    """
    if finding.severity is Severity.INFO:
        return False
    drawn = _pages_drawn(page, finding.rule, finding.severity)
    if sum(number < page.number for number in drawn) >= EXAMPLES_PER_FAULT:
        return False
    drawn.add(page.number)
    return True


def _crop(page: Page, example: Example, blanked: Sequence[Box]) -> str | None:
    if example.crop_box is None:
        return None
    width = min(CROP_WIDTH, example.crop_width)
    return page.source.picture(
        example.crop_box, SHARPNESS * width, SHARPNESS * CROP_HEIGHT, blanked
    )


def first_examples(examples: Iterable[Example]) -> tuple[Example, ...]:
    """The first few of each fault. `examples` come in page order."""
    seen: Counter[tuple[str, Severity]] = Counter()
    kept = []
    for example in examples:
        fault = example.finding.rule, example.finding.severity
        seen[fault] += 1
        if seen[fault] <= EXAMPLES_PER_FAULT:
            kept.append(example)
    return tuple(kept)


def _framed(page: Page, finding: Finding) -> Example:
    example = Example(page.number, page.width, page.height, finding)
    if not finding.boxes:
        return example
    left, top, right, bottom = finding.boxes[0] if finding.sample else _window(page, finding)
    if not (left < page.width and top < page.height and right > 0 and bottom > 0):
        return example
    box = left, top, right, bottom
    return replace(
        example, focus=_grown(page, box, *FOCUS_MARGIN), crop_box=_grown(page, box, *CROP_MARGIN)
    )


def _window(page: Page, finding: Finding) -> Box:
    """A part of the largest region, clear of any stamp or other text that does copy."""
    left, top, right, bottom = max(finding.boxes, key=lambda b: (b[2] - b[0]) * (b[3] - b[1]))
    right, height = min(right, left + MAX_REGION[0]), min(bottom - top, MAX_REGION[1])
    boxes = page.placements.boxes
    across = boxes[(boxes[:, 0] < right) & (boxes[:, 2] > left)]
    top = min(
        np.linspace(top, bottom - height, WINDOWS_TRIED).tolist(),
        key=lambda y: np.count_nonzero((across[:, 1] < y + height) & (across[:, 3] > y)),
    )
    return left, top, right, top + height


def _grown(page: Page, box: Box, across: float, down: float) -> Box:
    return (
        round(max(0, box[0] - across), 1),
        round(max(0, box[1] - down), 1),
        round(min(page.width, box[2] + across), 1),
        round(min(page.height, box[3] + down), 1),
    )
