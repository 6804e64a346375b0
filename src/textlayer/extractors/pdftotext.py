"""Runs Poppler's pdftotext, within the worker's limits."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil

from textlayer.config.limits import MEGABYTE, Limits
from textlayer.model.errors import ErrorCode, UnreadableError

PAGES_AT_ONCE = 64  # starting the program costs as much as several pages
# A batch and then its page alone must both end before the worker is killed, or the program would
# be left running.
TIME_SHARE = 0.4
WATCH_SECONDS = 0.1


class Pdftotext:
    def __init__(self, path: Path, password: str | None, page_count: int, limits: Limits) -> None:
        self._arguments = ["-opw", password, "-upw", password] if password else []
        self._arguments += ["-enc", "UTF-8", str(path.absolute()), "-"]
        self._page_count = page_count
        self._limits = limits
        self._batch: dict[int, str | None] = {}

    def __call__(self, index: int) -> str:
        if index not in self._batch:
            indices = range(index, min(index + PAGES_AT_ONCE, self._page_count))
            self._batch = dict.fromkeys(indices)
            # If one page spoils the batch, each is run alone, so that no other is blamed.
            with suppress(subprocess.CalledProcessError, UnreadableError):
                *texts, _ = self._run(indices).split("\f")
                if len(texts) == len(indices):
                    self._batch = dict(zip(indices, texts, strict=True))
        text = self._batch[index]
        return self._run(range(index, index + 1)) if text is None else text

    def _run(self, indices: range) -> str:
        pages = ["-f", str(indices.start + 1), "-l", str(indices.stop)]
        deadline = time.monotonic() + TIME_SHARE * self._limits.page_seconds
        with subprocess.Popen(
            ["pdftotext", "-q", *pages, *self._arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
        ) as process:
            try:
                output = self._watch(process, deadline)
            finally:
                process.kill()
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, "pdftotext")
        return output.decode(errors="replace")

    def _watch(self, process: "subprocess.Popen[bytes]", deadline: float) -> bytes:
        while time.monotonic() < deadline:
            with suppress(subprocess.TimeoutExpired):
                return process.communicate(timeout=WATCH_SECONDS)[0]
            with suppress(psutil.Error):
                if (
                    psutil.Process(process.pid).memory_info().rss
                    > self._limits.memory_mb * MEGABYTE
                ):
                    problem = "pdftotext passed the memory limit (--max-memory)"
                    raise UnreadableError(problem, ErrorCode.OVER_LIMIT)
        raise UnreadableError("pdftotext ran out of time (--timeout)", ErrorCode.TIMEOUT)
