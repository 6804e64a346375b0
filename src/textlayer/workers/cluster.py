"""Hands files to a Dask cluster. Each task drives a local worker there, with the same limits."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import Any

from textlayer.config.settings import Settings
from textlayer.inputs.sources import Input
from textlayer.model.errors import Cause, ErrorCode, UnreadableError, UsageError
from textlayer.model.report import Report, unchecked
from textlayer.version import __version__
from textlayer.workers.local import FILES_AHEAD, POLL_SECONDS, LocalPool

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 300  # long enough for a cluster to start machines on demand
COUNT_SECONDS = 2  # how often to ask the cluster's size, which may change


class ClusterPool:
    def __init__(self, settings: Settings, on_page: Callable[[], None]) -> None:
        try:
            from distributed import Client
            from distributed.comm import resolve_address
        except ImportError:
            raise UsageError(
                "--scheduler needs textlayer's `dask` extra, which is not installed"
            ) from None
        try:
            # A client that is given a malformed address takes 20 s to close.
            resolve_address(settings.scheduler)
            self._client = Client(settings.scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UsageError(f"cannot reach the Dask scheduler: {error}") from None
        self.settings = settings
        self._on_page = on_page
        self._running: dict[str, tuple[int, str, Any]] = {}
        self._ended: SimpleQueue[Any] = SimpleQueue()
        self._counted_at = self._had_workers_at = time.monotonic()
        self._count_workers()

    def submit(self, index: int, source: Input) -> None:
        with _connected():
            future = self._client.submit(check_one, source, self.settings, __version__, pure=False)
        self._running[future.key] = index, source.path, future
        future.add_done_callback(self._ended.put)

    def finished(self, wait: bool) -> tuple[int, Report] | None:
        if time.monotonic() > self._counted_at + COUNT_SECONDS:
            self._count_workers()
        try:
            index, path, future = self._running.pop(self._ended.get(wait, POLL_SECONDS).key)
        except Empty:
            return None
        try:
            # If the worker that holds the result has died since, Dask checks the file again.
            report: Report = future.result(NO_WORKER_SECONDS)
        except Exception as error:
            self._count_workers()  # a lost scheduler is not this file's fault
            cause = Cause(ErrorCode.CLUSTER_FAILED, "the Dask cluster failed", repr(error))
            report = unchecked(path, cause)
        for _ in report.pages:
            self._on_page()
        return index, report

    def close(self) -> None:
        self._client.close()

    def _count_workers(self) -> None:
        self._counted_at = time.monotonic()
        with _connected():
            threads = sum(self._client.nthreads().values())
        self.capacity = max(1, threads) * FILES_AHEAD
        if threads:
            self._had_workers_at = self._counted_at
        elif self._counted_at > self._had_workers_at + NO_WORKER_SECONDS:
            raise UsageError(f"the Dask cluster has had no worker for {NO_WORKER_SECONDS} s")


@contextmanager
def _connected() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # which kind depends on how far the client has got in closing
        raise UsageError("the connection to the Dask scheduler was lost") from error


def check_one(source: Input, settings: Settings, version: str) -> Report:
    """The task. MuPDF never runs in Dask's own process."""
    if version != __version__:
        problem = f"the cluster has textlayer {__version__}, and this is {version}"
        source = replace(source, content=UnreadableError(problem, ErrorCode.CLUSTER_FAILED))
    with closing(LocalPool(replace(settings, jobs=1), lambda: None)) as pool:
        pool.submit(0, source)
        while not (finished := pool.finished(wait=True)):
            pass
        return finished[1]
