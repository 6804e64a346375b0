"""Files that hold other files."""

from enum import StrEnum
from typing import NamedTuple

from textlayer.model.errors import UnreadableError

SEPARATOR = "!"
"""Between a container's path and the name of a file inside it."""


class Container(StrEnum):
    PORTFOLIO = "portfolio"
    ZIP = "zip"
    EMAIL = "email"
    FOLDER = "folder"
    """It has a report only where words are counted, to name its files that are not PDFs."""


class Member(NamedTuple):
    """A file that was unpacked."""

    name: str
    content: bytes | UnreadableError | None
    """None if it neither is nor may hold a PDF."""
    unpacked_bytes: int = 0
