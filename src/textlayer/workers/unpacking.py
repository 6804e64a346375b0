"""Has a worker unpack a container, a few members at a time, within the limits of any request."""

import pickle
import threading
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from textlayer.config.limits import MEGABYTE
from textlayer.config.settings import Settings
from textlayer.inputs.sources import Input
from textlayer.model.errors import ErrorCode, UnreadableError
from textlayer.model.members import SEPARATOR, Container, Member
from textlayer.model.report import Report, cause_in, with_members
from textlayer.workers import protocol, warm
from textlayer.workers.process import WorkerLostError
from textlayer.workers.protocol import Answer, Unpack

BATCH_BYTES = 16 * MEGABYTE


class Unpacker:
    def __init__(
        self,
        content: Path | bytes,
        kind: Container,
        settings: Settings,
        cancelled: threading.Event,
        only: str | None = None,
    ) -> None:
        self._request = Unpack(content, kind, settings, only=only)
        self._cancelled = cancelled
        self._names: Sequence[str] | None = None
        self._received = 0
        self._ready: deque[Member] = deque()
        self._retried: set[int] = set()
        self.lost_members = 0

    @property
    def members_left(self) -> int:
        """As far as is known."""
        return len(self._names or ()) - self._received + len(self._ready)

    def take(self) -> Member | None:
        """The next one, if any. It raises `UnreadableError` if the whole cannot be read."""
        while not self._ready and (self._names is None or self._received < len(self._names)):
            self._unpack_batch()
        return self._ready.popleft() if self._ready else None

    def _unpack_batch(self) -> None:
        reports: list[Report] = []

        def note(answer: Answer) -> None:
            tag, pickled = answer
            if tag == protocol.MEMBER_NAMES:
                self._names = pickle.loads(pickled)
            elif tag == protocol.MEMBER:
                self._add(pickle.loads(pickled))
            elif tag == protocol.REPORT:
                reports.append(pickle.loads(pickled))

        request = self._request._replace(start=self._received, enough_bytes=self._batch_bytes())
        worker = warm.take()
        try:
            worker.ask(request, note, request.settings.limits, self._cancelled)
        except WorkerLostError as error:
            self._blame_next_member(error)
        warm.give_back(worker)
        if reports and (cause := cause_in(reports[0])):
            raise UnreadableError.of(cause)

    def _batch_bytes(self) -> int:
        """Each request sends bytes again, and parses an email again, so those get few requests."""
        content = self._request.content
        if isinstance(content, bytes):
            return max(BATCH_BYTES, len(content))
        if self._request.kind is Container.EMAIL:
            return self._request.settings.limits.file_mb * MEGABYTE
        return BATCH_BYTES

    def _add(self, member: Member) -> None:
        self._ready.append(member)
        self._received += 1

    def _blame_next_member(self, error: WorkerLostError) -> None:
        if error.worth_retrying and self._received not in self._retried:
            self._retried.add(self._received)
        elif self._names is None:
            raise UnreadableError.of(error.cause.at("opening the file"))
        elif self._received < len(self._names):
            self.lost_members += 1
            problem = UnreadableError.of(error.cause.at("unpacking it"))
            self._add(Member(self._names[self._received], problem))


def member_input(
    source: Input, report: Report, path: str, settings: Settings, cancelled: threading.Event
) -> Input:
    """The part of `report` that has this path, as an input. `source` is what was checked."""
    if path == report.path:
        return source
    holder = next((m for m in report.members if any(p.path == path for p in with_members(m))), None)
    if holder and report.container and isinstance(source.content, Path | bytes):
        name = holder.path.removeprefix(report.path + SEPARATOR)
        try:
            own = settings.for_file(report.path)
            member = Unpacker(source.content, report.container, own, cancelled, name).take()
        except UnreadableError as error:
            return Input(path, error)
        if member and member.content is not None:
            inner = Input(holder.path, member.content)
            return member_input(inner, holder, path, settings, cancelled)
    if isinstance(source.content, UnreadableError):
        return Input(path, source.content)
    return Input(path, UnreadableError("no such file", ErrorCode.NOT_FOUND))
