"""Reads stdin, and remembers enough of it to tell which file it came from."""

import io
import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from textlayer.model.errors import UsageError


class _Stdin(io.RawIOBase):
    """Not `sys.stdin`, whose lock stops Python from exiting while a thread waits on it."""

    name = "<stdin>"
    size = checksum = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            piece = os.read(0, len(buffer))
        except OSError as error:
            raise UsageError(f"cannot read stdin: {error.strerror}") from None
        self.size, self.checksum = self.size + len(piece), zlib.crc32(piece, self.checksum)
        buffer[: len(piece)] = piece
        return len(piece)


_raw = _Stdin()


@cache
def open_stdin() -> io.BufferedReader:
    if sys.stdin is None:
        raise UsageError("cannot read stdin: it is closed")
    return io.BufferedReader(_raw)


def came_on_stdin(path: Path) -> bool:
    """By its content, since nothing else links a pipe to the file that `cat` put into it."""
    with suppress(OSError):
        if _raw.size and path.is_file() and path.stat().st_size == _raw.size:
            return zlib.crc32(path.read_bytes()) == _raw.checksum
    return False
