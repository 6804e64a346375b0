"""Pictures of a fault, for the HTML report."""

from dataclasses import dataclass

from textlayer.model.findings import Box, Finding

EXAMPLES_PER_FAULT = 3  # in one file, for each rule and severity; more show nothing new
ILLUSTRATED_FILES = 40  # in one run: a few seconds of drawing, and a report of about 4 MB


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
