"""Web addresses, and stores that fsspec reaches, such as S3. The parent lists, a worker reads."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from textlayer.config.limits import Limits
from textlayer.inputs.file_names import is_seen_by_people, is_to_check
from textlayer.inputs.streams import read_within
from textlayer.inputs.url_secrets import scrubbed, without_secrets
from textlayer.model.errors import ErrorCode, UnreadableError

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
# The entries, in lower case, by which one store or another tells that a file has changed.
_CHANGE_MARKS = ("etag", "generation", "lastmodified", "last_modified", "mtime", "updated")

Entry = dict[str, Any]


@dataclass(frozen=True)
class Url:
    given: str = field(repr=False)
    below: str = ""
    """A listed name. fsspec never parses it, since `::` in a name would lead it elsewhere."""
    listed_revision: str | None = None

    @property
    def shown(self) -> str:
        given = without_secrets(self.given)
        return f"{given.removesuffix('/')}/{self.below}" if self.below else given

    @property
    def is_web(self) -> bool:
        return self.given.lower().startswith(("http://", "https://"))


def is_url(path: str) -> bool:
    return bool(_SCHEME.match(path)) and not os.path.lexists(path)


def is_prefix(url: Url) -> bool:
    if url.given.lower().endswith(".pdf") or url.is_web:  # no need to ask the server
        return False
    with _explained("cannot list the files", url):
        system, root = _locate(url)
        return bool(system.isdir(root))


def walk_prefix(url: Url, opens_archives: bool) -> Iterator[Url | str]:
    """The files to check, and the paths of the others that a person would see."""
    with _explained("cannot list the files", url):
        system, root = _locate(url)
        for entry in _files_under(system, root):
            if entry["name"].endswith("/"):  # an empty object that stands for a folder
                continue
            below = entry["name"].removeprefix(root.removesuffix("/")).removeprefix("/")
            file = Url(url.given, below, _revision(entry))
            if is_to_check(below, opens_archives, partial(_may_be_pdf, system, entry)):
                yield file
            elif is_seen_by_people(below):
                yield file.shown


def download(url: Url, limits: Limits, on_progress: Callable[[], None]) -> tuple[bytes, str | None]:
    """The content and its revision. Into memory, so that a killed worker leaves no copy on disk."""
    with _explained("cannot download the file", url):
        if url.is_web:
            from textlayer.inputs import web

            return web.download(url.given, limits, on_progress)
        system, path = _locate(url)
        on_progress()
        revision = url.listed_revision or _revision(system.info(path))
        with system.open(path, "rb", cache_type="none") as file:
            refusal = limits.refusal_of_size(getattr(file, "size", None) or 0)
            content = refusal or read_within(file.read, limits, on_progress)
        if isinstance(content, UnreadableError):
            raise content
        return content, revision


def url_revision(url: Url, limits: Limits) -> str | None:
    """What `download` would give as the revision, without the download."""
    with _explained("cannot reach the file", url):
        if url.is_web:
            from textlayer.inputs import web

            return web.revision(url.given, limits)
        if url.listed_revision:
            return url.listed_revision
        system, path = _locate(url)
        return _revision(system.info(path))


def _revision(entry: Entry) -> str | None:
    marks = sorted(str(value) for key, value in entry.items() if key.lower() in _CHANGE_MARKS)
    return repr((entry.get("size"), marks)) if marks else None


def _locate(url: Url) -> tuple[Any, str]:
    try:
        from fsspec.core import url_to_fs
    except ImportError:
        raise UnreadableError(
            "such URLs need textlayer's `urls` extra, which is not installed",
            ErrorCode.NOT_INSTALLED,
        ) from None
    system, root = url_to_fs(url.given)
    system.invalidate_cache()  # a warm process would remember the sizes of files since replaced
    return system, f"{root.removesuffix('/')}/{url.below}" if url.below else root


def _may_be_pdf(system: Any, entry: Entry) -> bool:
    try:
        return entry.get("size") != 0 and system.cat_file(entry["name"], start=0, end=5) == b"%PDF-"
    except OSError:
        return True  # its download then reports the cause


def _files_under(system: Any, folder: str) -> Iterator[Entry]:
    """Folder by folder, so that memory does not grow with the store."""
    entries = sorted(system.ls(folder, detail=True), key=lambda entry: entry["name"])
    itself = folder.rstrip("/")
    # The keys `in//a.pdf` and `in///b.pdf` lie in a folder with no name, which `ls` cannot enter.
    if any(entry["name"] == f"{itself}/" and entry["type"] == "directory" for entry in entries):
        flat = system.find(folder, detail=True)
        yield from (flat[name] for name in sorted(flat) if name.startswith(f"{itself}//"))
    system.invalidate_cache()  # `find` leaves listings there that lack such keys
    for entry in entries:
        if entry["type"] != "directory":
            yield entry
        elif entry["name"].rstrip("/") != itself:
            yield from _files_under(system, entry["name"])


@contextmanager
def _explained(problem: str, url: Url) -> Iterator[None]:
    try:
        yield
    except UnreadableError:
        raise
    except FileNotFoundError:
        raise UnreadableError("no such file", ErrorCode.NOT_FOUND) from None
    except Exception as error:  # each of fsspec's backends has errors of its own
        detail = scrubbed(str(getattr(error, "reason", error)) or type(error).__name__, url.given)
        raise UnreadableError(problem, ErrorCode.DOWNLOAD_FAILED, detail) from None
