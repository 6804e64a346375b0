"""One worker process, as its parent sees it: started, watched and killed.

It is a plain interpreter with a pipe each way. The pools of `multiprocessing` do not fit: without
`fork` they import the caller's main module again, a daemonic process may not start them, and they
cannot tell a long task from one that hangs.
"""

import importlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from subprocess import PIPE
from typing import IO, TYPE_CHECKING

from textlayer.model.errors import ErrorCode, UnreadableError
from textlayer.workers.protocol import DONE, GREETING, REPORT, Answer, Open, Request, send

if TYPE_CHECKING:
    from textlayer.config.limits import Limits

WATCH_SECONDS = 0.1  # a runaway allocation gains some 200 MB in this time
START_SECONDS = 120  # imports on a cold, crowded machine; it is no part of a page's time

_START = """
import sys
_, parent, *sys.path = sys.argv
from textlayer.workers.startup import run
run(int(parent))
"""


class WorkerLostError(UnreadableError):
    """The worker is gone."""

    @property
    def worth_retrying(self) -> bool:
        return self.cause.code is not ErrorCode.TIMEOUT


class CancelledError(Exception):
    """Nobody waits for the result any more."""


class Worker:
    def __init__(self) -> None:
        """Returns at once. The process loads its libraries in the background."""
        self._process: subprocess.Popen[bytes] | None = None
        self._requests: IO[bytes]
        self._spawned = threading.Event()
        self._started = threading.Event()
        self._gone = threading.Event()
        self._answered = threading.Event()
        self._on_answer: Callable[[Answer], None] = _ignore
        self._heard = self._ready = False
        self._start_error = "it ended at once"
        self._measure_at = time.monotonic() + WATCH_SECONDS
        self._private_mb = 0
        self.resident_mb = 0
        self.resident_mb_at_opening = 0
        threading.Thread(target=self._live, name="textlayer worker", daemon=True).start()

    @property
    def alive(self) -> bool:
        return not self._gone.is_set()

    def ask(
        self,
        request: Request,
        on_answer: Callable[[Answer], None],
        limits: "Limits",
        cancelled: threading.Event,
    ) -> None:
        """Waits until the request is done. If it raises, the worker has been killed."""
        try:
            if not self._ready:
                self._wait_for_start(cancelled)
            self._on_answer = on_answer
            self._answered.clear()
            if self.alive:
                with suppress(OSError, ValueError):  # a dead worker is noticed by its silence
                    send(self._requests, request)
                self._watch(limits, cancelled)
            if isinstance(request, Open):
                self.resident_mb_at_opening = self.resident_mb
            if not self.alive:
                raise WorkerLostError(f"the worker process {_ending(self.kill())}", ErrorCode.CRASH)
        except BaseException:
            self.kill()
            raise
        self._on_answer = _ignore  # or an idle worker would keep the last file's results

    def kill(self) -> int | None:
        """Returns the exit status, once the last answers have been handed on."""
        self._spawned.wait()
        if self._process is None:
            return None
        self._process.kill()
        status = self._process.wait()
        self._gone.wait(1)
        return status

    def _wait_for_start(self, cancelled: threading.Event) -> None:
        importlib.import_module("psutil")  # now, while there is nothing else to do
        for _ in range(round(START_SECONDS / WATCH_SECONDS)):
            if self._started.wait(WATCH_SECONDS):
                break
            if cancelled.is_set():
                raise CancelledError
        else:
            self._start_error = f"no answer in {START_SECONDS} s"
        if not self._ready:
            raise WorkerLostError(
                f"a worker process could not start: {self._start_error}", ErrorCode.CRASH
            )

    def _watch(self, limits: "Limits", cancelled: threading.Event) -> None:
        # Counting beats, not reading a clock, lets a suspended run go on where it was.
        silent_beats = 0
        while True:
            answered = self._answered.wait(WATCH_SECONDS)
            if cancelled.is_set():
                raise CancelledError
            if time.monotonic() >= self._measure_at:
                self._measure_memory()
            if answered:
                return
            if self._private_mb > limits.memory_mb:
                raise WorkerLostError(
                    f"it needs more than the limit of {limits.memory_mb:,} MB of memory "
                    "(--max-memory)",
                    ErrorCode.OVER_LIMIT,
                )
            silent_beats = 0 if self._heard else silent_beats + 1
            self._heard = False
            if silent_beats * WATCH_SECONDS >= limits.page_seconds:
                raise WorkerLostError(
                    f"no progress within the limit of {limits.page_seconds:g} s (--timeout)",
                    ErrorCode.TIMEOUT,
                )

    def _measure_memory(self) -> None:
        import psutil

        self._measure_at = time.monotonic() + WATCH_SECONDS
        with suppress(psutil.Error):
            memory = psutil.Process(self._pid).memory_info()
            self.resident_mb = memory.rss >> 20
            # Linux counts mapped libraries and files as well, though it can drop them at will.
            self._private_mb = (memory.rss - getattr(memory, "shared", 0)) >> 20

    def _live(self) -> None:
        """Lasts as long as the process, which on Linux dies with the thread that started it."""
        try:
            if sys.platform != "win32":  # inherited, so that Ctrl-C reaches the parent alone
                signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            # -P keeps the working directory, which may hold a stranger's files, off sys.path.
            command = [sys.executable, "-P", f"-Xutf8={sys.flags.utf8_mode}", "-c", _START]
            command += [str(os.getpid()), *import_path()]
            with subprocess.Popen(command, stdin=PIPE, stdout=PIPE) as self._process:
                assert self._process.stdin and self._process.stdout
                self._requests = self._process.stdin
                self._spawned.set()
                try:
                    self._listen(self._process.stdout)
                finally:
                    self._process.kill()
        except OSError as error:
            self._start_error = str(error)
        except (EOFError, pickle.UnpicklingError):  # it has ended, perhaps within an answer
            pass
        finally:
            for event in (self._gone, self._spawned, self._started, self._answered):
                event.set()

    def _listen(self, answers: IO[bytes]) -> None:
        for line in answers:  # a site's start-up hooks may print first
            if line.endswith(GREETING):
                break
        # On Windows the child is only a launcher, so the worker gives its own process id.
        self._pid, self._start_error = pickle.load(answers)
        self._ready = not self._start_error
        self._started.set()
        while True:
            answer: Answer = pickle.load(answers)
            self._heard = True
            self._on_answer(answer)
            if answer[0] in (REPORT, DONE):
                self._answered.set()


def _ignore(answer: Answer) -> None:
    pass


def import_path() -> list[str]:
    """The parent's, less the working directory unless textlayer itself is installed there."""
    installed = os.path.realpath(__file__).rsplit(os.sep, __name__.count(".") + 1)[0]
    try:
        working = os.path.realpath(os.curdir)
    except FileNotFoundError:  # it has been deleted, so it holds nothing
        return [entry for entry in map(str, sys.path) if entry]
    folders = (os.path.realpath(entry) for entry in sys.path)
    return [folder for folder in folders if folder != working or folder == installed]


def _ending(status: int | None) -> str:
    if status is not None and -status in set(signal.Signals):
        name = signal.Signals(-status).name
        return f"{'was killed' if name in ('SIGKILL', 'SIGTERM') else 'crashed'} ({name})"
    return f"crashed (exit status {status})"
