"""One page as the viewer displays it: its picture, beside the text that copying gives."""

from dataclasses import dataclass
from typing import NamedTuple

from textlayer.model.findings import Box

MAX_CHARACTERS = 40_000  # of a page's text; a broadsheet has about as many


class Stretch(NamedTuple):
    text: str
    faults: tuple[int, ...]
    """Those that lie in it, by their place in the list that was asked about."""


class TextLine(NamedTuple):
    stretches: tuple[Stretch, ...]
    box: Box | None
    """Where it is drawn, if that is known."""


@dataclass(frozen=True)
class PageView:
    width: float
    height: float
    picture: str | None
    """A `data:` URI."""
    lines: tuple[TextLine, ...] | None
    """None where the page's text may not be quoted."""
    cut_short: bool = False
