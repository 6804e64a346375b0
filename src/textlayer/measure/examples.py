"""Takes the pictures that illustrate a page's faults."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from textlayer.config.settings import Settings
from textlayer.decide.quoting import boxes_to_blank
from textlayer.decide.severity import reweighed
from textlayer.model.examples import (
    CROP_HEIGHT,
    CROP_WIDTH,
    EXAMPLES_PER_FAULT,
    FOCUS_MARGIN,
    Example,
)
from textlayer.model.findings import Action, Box, Finding, Severity
from textlayer.model.page import Page, once_per_document
from textlayer.rules import all_rules

SHARPNESS = 2  # pixels in a picture for each on screen
PAGE_PIXELS = (SHARPNESS * 200, SHARPNESS * 260)
CROP_MARGIN = (16, 9)  # points around the box, so that it is seen in its setting
# Of a region with no sample to match, such as a whole scan, its first few lines are enough.
MAX_REGION = (540, 84)
WINDOWS_TRIED = 12

_Fault = tuple[str, Severity] | None
"""None stands for any failure."""


def take_examples(
    page: Page, findings: Sequence[Finding], settings: Settings
) -> tuple[Example, ...]:
    """`findings` come gravest first, before the settings have weighed them."""
    weighed = (_weighed(finding, settings) for finding in findings)
    gravest: dict[str, Finding] = {}
    for finding in sorted(weighed, key=lambda finding: -finding.severity.rank):
        if finding.is_fault:
            gravest.setdefault(finding.rule, finding)
    examples = list(_wanted(page, list(gravest.values()), settings.pictured_pages))
    if settings.no_content or not examples:
        return tuple(examples)
    blanked = boxes_to_blank(page, settings)
    whole = page.source.picture((0, 0, page.width, page.height), *PAGE_PIXELS, blanked)
    return tuple(
        replace(example, page_picture=whole, crop_picture=_crop(page, example, blanked))
        for example in examples
    )


def _weighed(finding: Finding, settings: Settings) -> Finding:
    """Where a rule fails the file as a whole, its notes show what fails on each page."""
    if not finding.is_fault and all_rules()[finding.rule].check_document:
        severity = Severity.ERROR if finding.action is Action.REPLACE else Severity.WARNING
        # A note's sample is sound text, which would pass for what copying gets wrong.
        as_fault = reweighed(replace(finding, severity=severity, sample=None), settings)
        if as_fault.severity is Severity.ERROR:
            return as_fault
    return reweighed(finding, settings)


def _wanted(page: Page, faults: Sequence[Finding], most_pages: int) -> Iterator[Example]:
    """Bounds the renders that a long scan costs.

    A fault is passed over only once this worker has drawn enough earlier pages. So every example
    that `first_examples` keeps is drawn, however the pages are shared out.
    """
    for index, fault in enumerate(faults):
        fails_page = index == 0 and fault.severity is Severity.ERROR
        as_failure = fails_page and _is_early(page, None, most_pages)
        if _is_early(page, (fault.rule, fault.severity), EXAMPLES_PER_FAULT):
            yield _framed(page, fault)
        elif as_failure:
            yield _framed(page, fault).in_brief()


def _is_early(page: Page, fault: _Fault, most: int) -> bool:
    drawn = _pages_drawn(page, fault)
    if sum(number < page.number for number in drawn) >= most:
        return False
    drawn.add(page.number)
    return True


@once_per_document
def _pages_drawn(fault: _Fault) -> set[int]:
    return set()


def _crop(page: Page, example: Example, blanked: Sequence[Box]) -> str | None:
    if example.crop_box is None:
        return None
    width = min(CROP_WIDTH, example.crop_width)
    return page.source.picture(
        example.crop_box, SHARPNESS * width, SHARPNESS * CROP_HEIGHT, blanked
    )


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
