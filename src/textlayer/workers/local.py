"""Spreads files, and the pages of long ones, over worker processes on this machine."""

import atexit
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from weakref import WeakSet

from textlayer.config.settings import Settings
from textlayer.inputs.sources import Input
from textlayer.model.report import Report
from textlayer.workers import warm
from textlayer.workers.job import Job
from textlayer.workers.process import CancelledError

POLL_SECONDS = 0.03  # how soon an idle worker is offered part of a long file
FILES_AHEAD = 3  # for each worker, so that none waits while a report is written
# The work that must be left in a file to pay for another worker: it loads the fonts again, and a
# new process must first start.
SHARE_WITH_WARM_SECONDS = 0.05
SHARE_WITH_NEW_SECONDS = 0.5
LONG_FILE_BYTES = 1 << 20  # likely to be shared, so a second worker may as well start at once


class LocalPool:
    """One thread drives each worker, so limits hold even while the caller is busy elsewhere."""

    def __init__(self, settings: Settings, on_page: Callable[[], None]) -> None:
        self.settings = settings
        self._on_page = on_page
        self._size = settings.jobs or warm.usable_cores()
        self.capacity = self._size * FILES_AHEAD
        self._threads: list[threading.Thread] = []
        self._cancelled = threading.Event()
        self._tasks: SimpleQueue[Job | None] = SimpleQueue()
        self._ended: SimpleQueue[Job | BaseException | None] = SimpleQueue()
        self._unended = 0
        self._indexes: dict[Job, int] = {}
        self._pages_ended = self._pages_told = 0
        _pools.add(self)

    def submit(self, index: int, source: Input) -> None:
        if not self._threads and _is_long(source):
            warm.start(min(2, self._size))
        job = Job(source, self.settings, self._size, self._cancelled)
        self._indexes[job] = index
        self._start(job)

    def finished(self, wait: bool) -> tuple[int, Report] | None:
        """The next report, if there is one now or, with `wait`, in a moment."""
        if wait:
            self._share_out()
        try:
            job = self._ended.get(wait, POLL_SECONDS)
        except Empty:
            self._tell_progress()
            return None
        self._unended -= 1
        if isinstance(job, BaseException):
            raise job
        if job is None or job.report is None:
            return None
        self._tell_progress()
        self._pages_ended += job.pages_done
        return self._indexes.pop(job), job.report

    def close(self) -> None:
        """Kills the workers that are still busy. The others stay warm."""
        self._cancelled.set()
        for _ in self._threads:
            self._tasks.put(None)
        for thread in self._threads:
            thread.join(1)  # bounded, for at exit a daemon thread may never run again

    def _start(self, job: Job) -> None:
        self._tasks.put(job)
        self._unended += 1
        if len(self._threads) < min(self._size, self._unended):
            self._threads.append(threading.Thread(target=self._drive, daemon=True))
            self._threads[-1].start()

    def _drive(self) -> None:
        while (job := self._tasks.get()) and not self._cancelled.is_set():
            try:
                with suppress(CancelledError):
                    self._ended.put(job if job.work() else None)
            except BaseException as error:
                self._ended.put(error)

    def _share_out(self) -> None:
        if 0 < self._unended < self._size and self._indexes:
            job = max(self._indexes, key=Job.seconds_left)
            least = SHARE_WITH_WARM_SECONDS if warm.any_idle() else SHARE_WITH_NEW_SECONDS
            if job.seconds_left() > least and job.add_worker():
                self._start(job)

    def _tell_progress(self) -> None:
        done = self._pages_ended + sum(job.pages_done for job in self._indexes)
        for _ in range(done - self._pages_told):
            self._on_page()
        self._pages_told = done


_pools: WeakSet[LocalPool] = WeakSet()


@atexit.register
def _close_abandoned_pools() -> None:
    """Runs before the warm workers are killed, which a pool would answer with new ones."""
    for pool in list(_pools):
        pool.close()


def _is_long(source: Input) -> bool:
    with suppress(OSError):
        return isinstance(source.content, Path) and source.content.stat().st_size > LONG_FILE_BYTES
    return False
