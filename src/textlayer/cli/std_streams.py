"""Copes with a stdout or stderr that is closed, full, or a pipe whose reader has left."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any, TextIO, cast

from textlayer.inputs.url_secrets import scrubbed_of_urls
from textlayer.model.errors import UsageError


class _FailSafeStream:
    """A text stream that notes a failure to write, and from then on writes to nowhere."""

    def __init__(self, stream: TextIO, censor: Callable[[str], str] = str) -> None:
        self._stream, self._censor = stream, censor
        self.failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(self._censor(text))
            self._stream.flush()
        except OSError as error:
            self.failure = error
            discard(self._stream.fileno())
        return len(text)


def prepare() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for consoles that are not UTF-8
    # A message that cannot be shown must not change the exit code. Usage errors echo arguments.
    sys.stderr = cast(TextIO, _FailSafeStream(sys.stderr or _devnull(), scrubbed_of_urls))


def require_stdout() -> None:
    if sys.stdout is None:
        raise UsageError("cannot write to stdout: it is closed")


@contextmanager
def optional_stdout() -> Iterator[None]:
    """For a run whose report goes to a file, which nothing that befalls stdout may cost."""
    stdout = _FailSafeStream(sys.stdout or _devnull())
    with redirect_stdout(cast(TextIO, stdout)):
        yield
    if stdout.failure and not isinstance(stdout.failure, BrokenPipeError):
        cause = stdout.failure.strerror
        raise UsageError(f"the report was written, but stdout could not be: {cause}")


def discard(descriptor: int) -> None:
    """Drops what is still buffered, of which Python would complain as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def _devnull() -> TextIO:
    return open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: PTH123
