"""Pictures of a fault, for the HTML report."""

from dataclasses import dataclass

from textlayer.model.findings import Box, Finding

EXAMPLES_PER_FAULT = 3  # in one file, for each rule and severity; more show nothing new
ILLUSTRATED_FILES = 40  # in one run: a few seconds of drawing, and a report of about 4 MB
PICTURED_PAGES = 300  # failed pages in one run; with these, a report still fits in an e-mail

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

    @property
    def crop_width(self) -> int:
        """In pixels on screen."""
        if not (self.crop_box and self.focus):
            return 0
        left, top, right, bottom = self.crop_box
        line = max(1, self.focus[3] - self.focus[1] - 2 * FOCUS_MARGIN[1])
        zoom = min(MOST_ZOOM, max(LEAST_ZOOM, READABLE_LINE / line))
        return round((right - left) * min(zoom, CROP_HEIGHT / max(1, bottom - top)))
