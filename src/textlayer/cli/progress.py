"""A line on stderr that shows long work is going on."""

import sys
import time

from textlayer.model.wording import counted

QUIET_SECONDS = 1.0  # shorter runs need no progress
REDRAW_SECONDS = 0.1


class Progress:
    def __init__(self) -> None:
        self._files = self._pages = self._width = 0
        self._due = time.monotonic() + QUIET_SECONDS if sys.stderr.isatty() else float("inf")

    def page_done(self) -> None:
        self._pages += 1
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + REDRAW_SECONDS
            self._draw(f"Checking file {self._files + 1:,}: {counted(self._pages, 'page')} so far")

    def file_done(self) -> None:
        """Clears the line, so that the file's report can be printed."""
        self._files += 1
        if self._width:
            self._draw("")

    def _draw(self, line: str) -> None:
        print(line.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(line)
