"""What a worker is asked, and what it answers."""

import pickle
from collections.abc import Sequence
from typing import IO, TYPE_CHECKING, Final, NamedTuple

if TYPE_CHECKING:
    from pathlib import Path

    from textlayer.config.settings import Settings
    from textlayer.inputs.sources import Input
    from textlayer.model.errors import Cause
    from textlayer.model.findings import Finding
    from textlayer.model.members import Container


GREETING = b"textlayer worker\n"
"""A worker's first line. Its process id follows, with the cause if it could not start."""


class Open(NamedTuple):
    """Opens a file. One with at most `whole_up_to` pages is checked and finished as well."""

    source: "Input"
    settings: "Settings"
    whole_up_to: int = 0


class Check(NamedTuple):
    numbers: Sequence[int]


class Finish(NamedTuple):
    """Makes the report from the pages of every worker, and closes the file."""

    pickled_pages: dict[int, bytes]
    causes: dict[int, "Cause"]
    """For the pages that could not be checked."""


class Unpack(NamedTuple):
    """Names a container's members, and sends those from `start` until they are `enough_bytes`."""

    content: "Path | bytes"
    kind: "Container"
    settings: "Settings"
    start: int = 0
    enough_bytes: int = 0
    only: str | None = None
    """The name of the one member that is wanted."""


class Close(NamedTuple):
    pass


class View(NamedTuple):
    """Draws one page of a PDF, and marks its text. It leaves no file open."""

    content: "Path | bytes"
    settings: "Settings"
    number: int
    faults: Sequence[Sequence["Finding"]]
    """The page's findings, by rule."""


Request = Open | Check | Finish | Unpack | Close | View

Answer = tuple[int, bytes]
"""A page number and its pickled result, or one of the tags below and its pickled value."""

ALIVE: Final = 0
"""Progress that is not a page of the file, such as a piece of a download."""
PAGE_NUMBERS: Final = -1
"""Those to check, and how many pages the file has."""
REPORT: Final = -2
MEMBER_NAMES: Final = -3
MEMBER: Final = -4
DOWNLOAD: Final = -5
"""The bytes of a container that was downloaded, not pickled."""
VIEW: Final = -6
DONE: Final = -7
"""Ends the answers to a request, unless a report has ended them."""


def send(pipe: IO[bytes], message: object) -> None:
    """The other end reads it with `pickle.load`. Neither side copies a file's bytes."""
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()
