"""One file's way through the workers: which pages are done, which are left, which were lost."""

import pickle
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from textlayer.config.settings import Settings
from textlayer.inputs.sources import Input
from textlayer.inputs.urls import Url
from textlayer.model.errors import Cause, ErrorCode
from textlayer.model.report import Report, cause_in, error_fields
from textlayer.workers import protocol, warm
from textlayer.workers.process import Worker, WorkerLostError
from textlayer.workers.protocol import Answer, Check, Close, Finish, Open, Request

FEW_PAGES = 4  # not worth sharing out, so one request does it all
MOST_PAGES_A_REQUEST = 50  # a request costs as much as a tenth of a page


class FileJob:
    """Each thread that calls `work` brings one worker. The last to leave makes the report."""

    def __init__(
        self, source: Input, settings: Settings, most_workers: int, cancelled: threading.Event
    ) -> None:
        self.source = source
        self.report: Report | None = None
        self._settings = settings
        self._most_workers = most_workers
        self._cancelled = cancelled
        self._lock = threading.Lock()
        self._workers = 1
        self._began = 0.0
        self._numbers: Sequence[int] = ()
        self._page_count = 0
        self._waiting: deque[int] = deque()
        self._pickled_pages: dict[int, bytes] = {}
        self._retried: set[str] = set()
        self._lost: dict[int, Cause] = {}
        self.downloaded: bytes | None = None
        """The content of a URL that holds other files, so that it is fetched only once."""

    @property
    def lost_a_worker(self) -> bool:
        return bool(self._retried)

    @property
    def pages_to_check(self) -> int:
        return len(self._numbers)

    @property
    def pages_done(self) -> int:
        return len(self._pickled_pages)

    def seconds_left(self) -> float:
        """An estimate, at the pace so far, for the pages that no worker has taken yet."""
        if isinstance(self.source.content, Url):  # a second worker would download it again
            return 0
        return (time.monotonic() - self._began) * len(self._waiting) / (self.pages_done + 1)

    def add_worker(self) -> bool:
        """Announces one more call of `work`, unless no page is left for it."""
        with self._lock:
            if self._waiting:
                self._workers += 1
            return bool(self._waiting)

    def work(self) -> bool:
        """Returns whether it was this call that completed the report."""
        worker = None
        while not (self._numbers or self.report):
            worker = self._begin()
        while True:
            with self._lock:
                if not (numbers := self._take_pages()):
                    self._workers -= 1
                    last = not self._workers
                    break
            worker = self._check(worker, numbers)
        while last and not self.report:
            worker = self._finish(worker)
        if worker:
            with suppress(WorkerLostError):
                self._ask(worker, Close())
        return last

    def _begin(self) -> Worker | None:
        worker = None
        try:
            worker = self._open(FEW_PAGES)
        except WorkerLostError as error:
            if self.pages_done < len(self._numbers):
                self._blame_first_unchecked(self._numbers, error)
            elif self._numbers:
                self._blame_finishing(error)
            elif self._is_final("opening", error):
                self._fail(error.cause.at("opening the file"))
        else:
            self._waiting.extend(self._numbers)
        self._began = time.monotonic()
        return worker

    def _take_pages(self) -> list[int]:
        if self.report:
            self._waiting.clear()
        # Ever smaller shares, so that the workers end together. A lone one takes the most.
        share = len(self._waiting) // (3 * self._most_workers - 2)
        count = min(len(self._waiting), max(1, min(share, MOST_PAGES_A_REQUEST)))
        return [self._waiting.popleft() for _ in range(count)]

    def _check(self, worker: Worker | None, numbers: list[int]) -> Worker | None:
        try:
            worker = self._ask_with_file_open(worker, Check(numbers))
        except WorkerLostError as error:
            self._blame_first_unchecked(numbers, error)
            return None
        return None if worker is None or warm.retire_if_large(worker) else worker

    def _finish(self, worker: Worker | None) -> Worker | None:
        request = Finish(self._pickled_pages, self._causes())
        try:
            return self._ask_with_file_open(worker, request)
        except WorkerLostError as error:
            self._blame_finishing(error)
            return None

    def _open(self, whole_up_to: int = 0) -> Worker | None:
        return self._ask(warm.take(), Open(self.source, self._settings, whole_up_to))

    def _ask_with_file_open(self, worker: Worker | None, request: Request) -> Worker | None:
        worker = worker or self._open()
        return worker and self._ask(worker, request)

    def _ask(self, worker: Worker, request: Request) -> Worker | None:
        """Returns the worker while it has the file open, and otherwise gives it back."""
        reports: list[bytes] = []

        def note(answer: Answer) -> None:
            tag, pickled = answer
            if tag > 0:
                self._pickled_pages[tag] = pickled
            elif tag == protocol.PAGE_NUMBERS:
                self._numbers, self._page_count = pickle.loads(pickled)
            elif tag == protocol.DOWNLOAD:
                self.downloaded = pickled
            elif tag == protocol.REPORT:
                reports.append(pickled)

        worker.ask(request, note, self._settings.limits, self._cancelled)
        if not (reports or isinstance(request, Close)):
            return worker
        warm.give_back(worker)
        if reports:
            report: Report = pickle.loads(reports[0])
            if not report.pages and (cause := cause_in(report)):
                self._fail(cause)
            else:
                self.report = report
        return None

    def _blame_first_unchecked(self, numbers: Sequence[int], error: WorkerLostError) -> None:
        unchecked = [number for number in numbers if number not in self._pickled_pages]
        with self._lock:
            if unchecked and self._is_final(f"page {unchecked[0]}", error):
                self._lost[unchecked.pop(0)] = error.cause
            last = self._given_up_after()
            self._waiting = deque(n for n in sorted([*unchecked, *self._waiting]) if n <= last)

    def _blame_finishing(self, error: WorkerLostError) -> None:
        if self._is_final("finishing", error):
            self._fail(error.cause.at("after the last page"))

    def _is_final(self, step: str, error: WorkerLostError) -> bool:
        """A death may be the doing of earlier files or of the system, so it gets a second try."""
        final = step in self._retried or not error.worth_retrying
        self._retried.add(step)
        return final

    def _given_up_after(self) -> int:
        """It goes by page number, not by time, so that any number of workers gives one report."""
        most = self._settings.limits.lost_pages
        return sorted(self._lost)[most - 1] if len(self._lost) >= most else self._numbers[-1]

    def _causes(self) -> dict[int, Cause]:
        if not self._lost:
            return {}
        last = self._given_up_after()
        message = f"not checked: the file was given up after page {last} (--max-lost-pages)"
        given_up = Cause(ErrorCode.OVER_LIMIT, message)
        return self._lost | {number: given_up for number in self._numbers if number > last}

    def _fail(self, cause: Cause) -> None:
        """A report with the pages found so far, for when no worker can make a whole one."""
        causes = self._causes()
        numbers = [n for n in self._numbers if n in self._pickled_pages and n not in causes]
        pages = tuple(pickle.loads(self._pickled_pages[number]) for number in numbers)
        self.report = Report(
            self.source.path,
            page_count=self._page_count,
            partial=len(pages) < self._page_count,
            pages=pages,
            **error_fields(cause),
        )
