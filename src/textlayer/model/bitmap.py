"""A picture of one glyph."""

from typing import NamedTuple

# Large enough to tell one accent from another. Cost hardly depends on it.
PIXELS_PER_EM = 36


class Bitmap(NamedTuple):
    ink: bytes
    """One byte a pixel, from the top row down."""
    width: int
    height: int
    top: int
    """Pixels from the baseline up to the first row."""
    to_scale: bool
    """Whether it was drawn at PIXELS_PER_EM, so that its size says something."""


BLANK = Bitmap(b"", 0, 0, 0, True)
