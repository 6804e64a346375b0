"""What a report from `verify` says of the output."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ConversionReport:
    """What `verify` measured in a converter's output."""

    output: str | None
    """Its path, if there is one."""
    characters: int = 0
    """Less markup, and with each run of white space counted as one."""
    paragraphs: int = 0
    coverage: float | None = None
    """The share of the PDF's trusted text that is in the output, if it has any."""
    dropped_pages: tuple[int, ...] = ()
    encoding: str | None = None
    """The one in which its bytes were read."""
