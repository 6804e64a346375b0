"""What a worker does with each request. It has one file open at a time."""

import io
import pickle
from collections.abc import Callable, Sequence

from textlayer.inputs.sources import Folder
from textlayer.inputs.urls import Url
from textlayer.measure.document import OpenDocument
from textlayer.measure.loading import container_report, load
from textlayer.measure.page import PageResult, unchecked_page
from textlayer.measure.page_view import view_page
from textlayer.model.errors import cause_of
from textlayer.model.report import Report, unchecked
from textlayer.workers import protocol
from textlayer.workers.protocol import Answer, Check, Close, Finish, Open, Request, Unpack, View


class Session:
    def __init__(self, answer: Callable[[Answer], None]) -> None:
        self._answer = answer
        self._path = ""
        self._document: OpenDocument | None = None
        self._results: dict[int, PageResult] = {}

    @property
    def is_open(self) -> bool:
        return self._document is not None

    def serve(self, request: Request) -> None:
        try:
            report = self._do(request)
        except Exception as error:
            report = unchecked(self._path, cause_of(error))
        if report:
            self._close()
            self._answer((protocol.REPORT, pickle.dumps(report)))
        else:
            self._answer((protocol.DONE, b""))

    def _do(self, request: Request) -> Report | None:
        if isinstance(request, Open):
            return self._open(request)
        if isinstance(request, Unpack):
            self._unpack(request)
            return None
        if isinstance(request, View):
            self._answer((protocol.VIEW, pickle.dumps(view_page(*request))))
            return None
        assert self._document
        match request:
            case Check(numbers):
                self._check(self._document, numbers)
            case Finish():
                return self._finish(self._document, request)
            case Close():
                self._close()
        return None

    def _open(self, request: Open) -> Report | None:
        source, self._path = request.source, request.source.path
        if isinstance(source.content, Folder):
            return source.content.report(source.path)
        file = load(source, request.settings, self._alive)
        report = container_report(file, request.settings)
        if not report:
            document = self._document = OpenDocument(file, request.settings, self._alive)
        if isinstance(source.content, Url) and (report or document.is_portfolio):
            assert isinstance(file.content, bytes)
            self._answer((protocol.DOWNLOAD, file.content))
        if report:
            return report
        self._answer((protocol.PAGE_NUMBERS, pickle.dumps((document.numbers, document.page_count))))
        if len(document.numbers) > request.whole_up_to:
            return None
        self._check(document, document.numbers)
        return self._finish(document, Finish({}, {}))

    def _check(self, document: OpenDocument, numbers: Sequence[int]) -> None:
        for number in numbers:
            result = self._results[number] = document.check_page(number)
            self._answer((number, _pickled(result)))

    def _finish(self, document: OpenDocument, request: Finish) -> Report:
        for number, pickled in request.pickled_pages.items():
            if number not in self._results:
                self._results[number] = _unpickled(pickled)
        for number, cause in request.causes.items():
            self._results[number] = unchecked_page(number, cause)
        results = [self._results[number] for number in document.numbers]
        return document.report(results)

    def _unpack(self, request: Unpack) -> None:
        from textlayer.measure.members import opened_entries, unpack

        settings, unpacked_bytes = request.settings, 0
        with opened_entries(request.content, request.kind, settings, self._alive) as entries:
            wanted = [entry for entry in entries if request.only in (None, entry.name)]
            self._answer((protocol.MEMBER_NAMES, pickle.dumps([entry.name for entry in wanted])))
            for entry in wanted[request.start :]:
                member = unpack(entry, settings.limits, self._alive)
                self._answer((protocol.MEMBER, pickle.dumps(member)))
                unpacked_bytes += member.unpacked_bytes
                if unpacked_bytes >= request.enough_bytes:
                    break

    def _alive(self) -> None:
        self._answer((protocol.ALIVE, b""))

    def _close(self) -> None:
        if self._document:
            self._document.close()
        self._document, self._results = None, {}


def _pickled(result: PageResult) -> bytes:
    """The page's report comes first, so that the parent can load it without the rest's imports."""
    pickler = pickle.Pickler(file := io.BytesIO())
    pickler.dump(result.report)
    pickler.dump(result)
    return file.getvalue()


def _unpickled(pickled: bytes) -> PageResult:
    unpickler = pickle.Unpickler(io.BytesIO(pickled))
    unpickler.load()
    result: PageResult = unpickler.load()
    return result
