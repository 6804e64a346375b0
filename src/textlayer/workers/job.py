"""One input's way through the workers: the file itself, and then every file inside it.

A member is checked as any other file is, so it has the same limits, and gets the same report.
"""

import threading
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

from textlayer.config.settings import Settings
from textlayer.inputs.file_names import is_system_file
from textlayer.inputs.sources import Input
from textlayer.model.errors import Cause, ErrorCode, UnreadableError
from textlayer.model.members import SEPARATOR, Container
from textlayer.model.report import Report, error_fields, member_cause, unchecked
from textlayer.workers.file_job import FileJob
from textlayer.workers.picture_allowance import PictureAllowance
from textlayer.workers.unpacking import Unpacker

LOST_SHARE = 0.1  # of the members; where more of them hang, the rest are not waited for

_NO_PDF = {
    Container.ZIP: "the ZIP archive holds no PDF",
    Container.EMAIL: "the email has no PDF attached",
}


@dataclass(eq=False)
class _Part:
    """The input, or a file inside it."""

    report: Report
    settings: Settings
    depth: int = 0
    members: list["_Part"] = field(default_factory=list)
    other_files: list[str] = field(default_factory=list)

    def fail(self, cause: Cause) -> None:
        self.report = replace(self.report, **error_fields(cause))


class Job:
    """Each thread that calls `work` brings one worker. The last to leave makes the report."""

    def __init__(
        self, source: Input, settings: Settings, most_workers: int, cancelled: threading.Event
    ) -> None:
        self.source = source
        self.report: Report | None = None
        self._limits = settings.limits
        self._most_workers = most_workers
        self._cancelled = cancelled
        self._lock = threading.Lock()
        self._unpacking = threading.Lock()  # apart, since unpacking takes long
        self._workers = 1
        self._root = _Part(Report(source.path), settings)
        self._first: FileJob | None = FileJob(source, settings, most_workers, cancelled)
        self._running = {self._first: self._root}
        self._containers: list[tuple[_Part, Unpacker]] = []
        # These cover all depths, since a small file can hold archives by the million.
        self._members = self._unpacked_bytes = self._pages = self._lost = 0
        self._pictures = PictureAllowance(settings)  # or each member would draw a whole run's
        self._began = 0.0

    @property
    def pages_done(self) -> int:
        with self._lock:
            return self._pages + sum(job.pages_done for job in self._running)

    @property
    def pages_to_check(self) -> int:
        """As far as is known: it grows as the files inside are opened."""
        with self._lock:
            return self._pages + sum(job.pages_to_check for job in self._running)

    def seconds_left(self) -> float:
        """An estimate, at the pace so far, for the work that no worker has taken yet."""
        with self._lock:
            left = sum(unpacker.members_left for _, unpacker in self._containers)
            pace = (time.monotonic() - self._began) / (self._members + 1)
            return left * pace + sum(job.seconds_left() for job in self._running)

    def add_worker(self) -> bool:
        """Announces one more call of `work`, unless the job has ended."""
        with self._lock:
            self._workers += bool(self._workers)
            return bool(self._workers)

    def work(self) -> bool:
        """Returns whether it was this call that completed the report."""
        with self._lock:
            job, self._first = self._first, None
        while job := job or self._next_member() or self._job_to_share():
            if job.work():
                self._note_ended(job)
            job = None
        with self._lock:
            self._workers -= 1
            if self._workers:
                return False
        report = _assembled(self._root)
        if report.container in _NO_PDF and not (report.members or report.error):
            cause = Cause(ErrorCode.NO_PDF, _NO_PDF[report.container])
            report = replace(report, **error_fields(cause))
        self.report = report
        return True

    def _job_to_share(self) -> FileJob | None:
        with self._lock:
            longest_first = sorted(self._running, key=FileJob.seconds_left, reverse=True)
            return next((job for job in longest_first if job.add_worker()), None)

    def _note_ended(self, job: FileJob) -> None:
        assert job.report
        with self._lock:
            part = self._running.pop(job)
            part.report = job.report
            self._pages += job.pages_done
            self._lost += job.lost_a_worker
            self._pictures.spend(job.report)
            content = job.downloaded or job.source.content
            if not (job.report.container and isinstance(content, Path | bytes)):
                return
            if part.settings.keep_text:  # `verify` holds one output against the file's own pages
                return
            if part.depth >= (most := self._limits.nesting):
                problem = f"the files in it are nested over the limit of {most} (--max-nesting)"
                part.fail(Cause(ErrorCode.OVER_LIMIT, problem))
                return
            self._began = self._began or time.monotonic()
            unpacker = Unpacker(content, job.report.container, part.settings, self._cancelled)
            self._containers.append((part, unpacker))

    def _next_member(self) -> FileJob | None:
        """From the innermost container, so that few are held in memory."""
        with self._unpacking:
            while self._containers:
                container = holder, unpacker = self._containers[-1]
                try:
                    lost_before = unpacker.lost_members
                    member = unpacker.take()
                except UnreadableError as error:
                    holder.fail(error.cause)
                    member = None
                with self._lock:
                    if member is None:
                        self._containers.remove(container)
                        continue
                    self._members += 1
                    self._unpacked_bytes += member.unpacked_bytes
                    self._lost += unpacker.lost_members - lost_before
                    path = holder.report.path + SEPARATOR + member.name
                    if refusal := self._refusal():
                        self._root.fail(refusal.cause)
                        self._containers.clear()
                    elif member.content is not None:
                        if job := self._add_member(holder, Input(path, member.content)):
                            return job
                    elif not is_system_file(member.name):
                        holder.other_files.append(path)
        return None

    def _add_member(self, holder: _Part, source: Input) -> FileJob | None:
        settings = self._pictures.narrowed(holder.settings.for_file(source.path))
        if holder.report.container is Container.PORTFOLIO:  # the pages asked for are the cover's
            settings = replace(settings, pages=None)
        part = _Part(Report(source.path), settings, holder.depth + 1)
        holder.members.append(part)
        if isinstance(source.content, UnreadableError):
            part.report = unchecked(source.path, source.content.cause)
            return None
        job = FileJob(source, settings, self._most_workers, self._cancelled)
        self._running[job] = part
        return job

    def _refusal(self) -> UnreadableError | None:
        limits = self._limits
        if self._lost >= max(limits.lost_pages, LOST_SHARE * self._members):
            problem = f"given up after {self._lost:,} of its files hung or crashed a worker"
            return UnreadableError(f"{problem} (--max-lost-pages)", ErrorCode.OVER_LIMIT)
        return limits.refusal_of_pages(self._pages + 1) or limits.refusal_of_members(
            self._members, self._unpacked_bytes
        )


def _assembled(part: _Part) -> Report:
    """An archive within, if it holds no PDF, counts only as its other files."""
    if not part.report.container:
        return part.report
    members, other_files = [], [*part.report.other_files, *part.other_files]
    for member in map(_assembled, part.members):
        if member.members or member.pages or member.error:
            members.append(member)
        else:
            other_files += member.other_files
    report = replace(part.report, members=tuple(members), other_files=tuple(other_files))
    if not report.error and (cause := member_cause(report)):
        return replace(report, **error_fields(cause))
    return report
