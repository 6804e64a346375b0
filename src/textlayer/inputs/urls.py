"""Inputs that fsspec reaches, such as `s3://bucket/prefix`. The parent lists, a worker reads."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from textlayer.config.limits import Limits
from textlayer.inputs.streams import read_within
from textlayer.model.errors import ErrorCode, UnreadableError

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_PASSWORD = re.compile(r"(://[^/:@\s]*:)[^/\s]*@")
_WEB = ("http://", "https://")


@dataclass(frozen=True)
class Url:
    given: str = field(repr=False)
    below: str = ""
    """A listed name. fsspec never parses it, since `::` in a name would lead it elsewhere."""

    @property
    def shown(self) -> str:
        given = _without_password(self.given)
        return f"{given.removesuffix('/')}/{self.below}" if self.below else given


def is_url(path: str) -> bool:
    return bool(_SCHEME.match(path)) and not os.path.lexists(path)


def list_url(given: str) -> Iterator[tuple[str, Url | UnreadableError]]:
    """The path to show and the content, for the URL itself or each PDF under it."""
    url = Url(given)
    if given.lower().endswith(".pdf") or given.startswith(_WEB):  # no need to ask the server
        yield url.shown, url
        return
    try:
        with _explained("cannot list the files"):
            system, root = _locate(url)
            if not system.isdir(root):
                yield url.shown, url
                return
            found = False
            for name in _pdfs_under(system, root):
                found, member = True, Url(given, name.removeprefix(root).removeprefix("/"))
                yield member.shown, member
            if not found:
                raise UnreadableError("the folder holds no PDF", ErrorCode.NOT_FOUND)
    except UnreadableError as error:
        yield url.shown, error


def download(url: Url, limits: Limits, on_progress: Callable[[], None]) -> bytes | UnreadableError:
    """Into memory, so that a killed worker leaves no copy of the file on disk."""
    with _explained("cannot read the file"):
        system, path = _locate(url)
        on_progress()
        # Not every web server takes ranges. A block size of 0 makes fsspec stream instead.
        how = {"block_size": 0} if url.given.startswith(_WEB) else {"cache_type": "none"}
        with system.open(path, "rb", **how) as file:
            refusal = limits.refusal_of_size(getattr(file, "size", None) or 0)
            return refusal or read_within(file.read, limits, on_progress)


def _locate(url: Url) -> tuple[Any, str]:
    try:
        from fsspec.core import url_to_fs
    except ImportError:
        raise UnreadableError(
            "URLs need textlayer's `urls` extra, which is not installed", ErrorCode.NOT_INSTALLED
        ) from None
    system, root = url_to_fs(url.given)
    system.invalidate_cache()  # a warm process would remember the sizes of files since replaced
    return system, f"{root.removesuffix('/')}/{url.below}" if url.below else root


def _pdfs_under(system: Any, folder: str) -> Iterator[str]:
    entries = sorted((entry["name"], entry["type"]) for entry in system.ls(folder, detail=True))
    system.invalidate_cache(folder)
    for name, kind in entries:
        if kind == "directory" and name.rstrip("/") != folder.rstrip("/"):
            yield from _pdfs_under(system, name)
        elif kind != "directory" and name.lower().endswith(".pdf"):
            yield name


@contextmanager
def _explained(problem: str) -> Iterator[None]:
    try:
        yield
    except UnreadableError:
        raise
    except FileNotFoundError as error:
        # For the web, fsspec calls every failure "not found", and gives the true one as the cause.
        hidden = error.__cause__
        if hidden is None or (
            getattr(hidden, "status", 404) == 404 and not isinstance(hidden, OSError)
        ):
            raise UnreadableError("no such file", ErrorCode.NOT_FOUND) from None
        raise UnreadableError(
            problem, ErrorCode.DOWNLOAD_FAILED, _without_password(str(hidden))
        ) from None
    except Exception as error:  # each of fsspec's backends has errors of its own
        raise UnreadableError(
            problem, ErrorCode.DOWNLOAD_FAILED, _without_password(str(error))
        ) from None


def _without_password(text: str) -> str:
    return _PASSWORD.sub(r"\1***@", text)
