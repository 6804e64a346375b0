"""Reads a pipe, a device or a download, whose size is not known until it ends."""

import io
import os
import select
from collections.abc import Callable

from textlayer.config.limits import MEGABYTE, Limits
from textlayer.model.errors import ErrorCode, UnreadableError

PIECE_BYTES = 4 * MEGABYTE  # each counts as progress, so a line of 2 Mbit/s is fast enough
_LONGEST_POLL_MS = 2**31 - 1


def read_within(
    read: Callable[[int], bytes],
    limits: Limits,
    on_progress: Callable[[], None] = lambda: None,
    piece_bytes: int = PIECE_BYTES,
) -> bytes | UnreadableError:
    content = io.BytesIO()
    while piece := read(piece_bytes):
        content.write(piece)
        if refusal := limits.refusal_of_size(content.tell()):
            return refusal
        on_progress()
    return content.getvalue()


def read_special_file(path: str, limits: Limits) -> bytes | UnreadableError:
    """A named pipe can come out of a stranger's archive, and then nobody ever writes to it."""
    never_wait = getattr(os, "O_NONBLOCK", 0)

    def read(size: int) -> bytes:
        if never_wait and not _readable(file.fileno(), limits.page_seconds):
            raise UnreadableError(
                f"nothing to read within the limit of {limits.page_seconds:g} s (--timeout)",
                ErrorCode.TIMEOUT,
            )
        return file.read(size)

    with open(path, "rb", 0, opener=lambda name, how: os.open(name, how | never_wait)) as file:
        try:
            return read_within(read, limits)
        except UnreadableError as error:
            return error


def _readable(descriptor: int, seconds: float) -> bool:
    poller = select.poll()
    poller.register(descriptor, select.POLLIN)
    return bool(poller.poll(min(1000 * seconds, _LONGEST_POLL_MS)))
