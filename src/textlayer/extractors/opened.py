"""The chosen extractors, open on one file."""

import io
import pickle
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache, cached_property
from pathlib import Path
from typing import BinaryIO, NamedTuple

from textlayer.config import extractors
from textlayer.config.extractors import Extractor
from textlayer.config.settings import Settings
from textlayer.extractors.libraries import LIBRARIES, PageReader
from textlayer.model.errors import ErrorCode, UnreadableError
from textlayer.model.page import Page


class Crash(NamedTuple):
    error: str
    """The exception's class. Its message may quote the document."""


class OpenExtractors:
    def __init__(
        self,
        chosen: Extractor,
        content: Path | bytes,
        page_count: int,
        settings: Settings,
        on_progress: Callable[[], None],
    ) -> None:
        self.names = _installed() if chosen.name == extractors.ALL else (chosen.name,)
        self._chosen = chosen
        self._content = content
        self._page_count = page_count
        self._settings = settings
        self._on_progress = on_progress
        self._readers: dict[str, PageReader | Crash] = {}
        self._stack = ExitStack()

    def text(self, name: str, page: Page) -> str | Crash:
        if name == extractors.PYMUPDF:
            return page.source.extracted_text()
        self._on_progress()  # each extractor has a page's time to itself
        if name not in self._readers:
            self._readers[name] = self._opened(name)
        if isinstance(reader := self._readers[name], Crash):
            return reader
        try:
            return reader(page.number - 1)
        except UnreadableError:
            raise
        except Exception as error:
            return Crash(type(error).__name__)

    def close(self) -> None:
        self._stack.close()

    def _opened(self, name: str) -> PageReader | Crash:
        password = self._settings.password
        if self._chosen.function:
            self._stack.callback(setattr, sys, "path", sys.path)
            sys.path = [*sys.path, *self._chosen.import_path]
            return _OwnFunction(self._chosen.function, self._path, self._on_progress)
        if name not in _installed():  # a cluster's worker may lack what the parent has
            raise UnreadableError(extractors.not_installed(name), ErrorCode.NOT_INSTALLED)
        if name == extractors.PDFTOTEXT:
            from textlayer.extractors.pdftotext import Pdftotext

            return Pdftotext(self._path, password, self._page_count, self._settings.limits)
        content = self._content
        file: BinaryIO = io.BytesIO(content) if isinstance(content, bytes) else content.open("rb")
        try:
            return LIBRARIES[name](self._stack.enter_context(file), password, self._stack)
        except Exception as error:
            return Crash(type(error).__name__)

    @cached_property
    def _path(self) -> Path:
        if isinstance(self._content, Path):
            return self._content
        path = Path(self._stack.enter_context(tempfile.TemporaryDirectory()), "input.pdf")
        path.write_bytes(self._content)
        return path


class _OwnFunction:
    """Takes the pages' texts only as they are needed, so that a generator is timed by the page."""

    def __init__(self, pickled: bytes, path: Path, on_progress: Callable[[], None]) -> None:
        try:
            self._function = pickle.loads(pickled)
        except ImportError as error:
            problem = "a worker cannot import the extractor's module"
            raise UnreadableError(problem, ErrorCode.NOT_INSTALLED, error.name) from None
        self._path = path
        self._on_progress = on_progress
        self._texts: Iterator[str] | None = None
        self._next = 0
        self._error: Exception | None = None

    def __call__(self, index: int) -> str:
        if self._error and index >= self._next:
            raise self._error
        try:
            if self._texts is None or index < self._next:
                self._next, self._error = 0, None
                made = self._function(self._path)
                self._texts = iter(made.split("\f") if isinstance(made, str) else made)
            text = ""
            while self._next <= index:
                text = next(self._texts, "") or ""
                self._next += 1
                self._on_progress()
            return "".join([text])  # a TypeError for anything but text
        except Exception as error:
            self._error = error
            raise


@cache
def _installed() -> tuple[str, ...]:
    return tuple(filter(extractors.is_installed, extractors.NAMES))
