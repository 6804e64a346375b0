"""From the paths that a user gives to the files to check."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from textlayer.config.limits import DEFAULT_LIMITS, Limits
from textlayer.config.policy import Policy
from textlayer.inputs.stdin import open_stdin
from textlayer.inputs.streams import read_special_file, read_within
from textlayer.inputs.url_secrets import without_secrets
from textlayer.inputs.urls import Url, is_url, list_url
from textlayer.model.errors import ErrorCode, UnreadableError

STDIN = "-"
# A name with no extension, as uploads have, or with what a download tool puts after it.
_NO_TELLING_NAME = re.compile(r"[^.]*|.*\.pdf(\s+|\.\d+|\?.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Input:
    path: str
    """As the user gave it."""
    content: Path | bytes | Url | UnreadableError


def find_inputs(
    paths: Iterable[str],
    policy: Policy | None = None,
    on_skip: Callable[[], None] = lambda: None,
    force_exclude: bool = False,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Input]:
    """What is named is checked even if the policy excludes it, unless `force_exclude`."""
    excludes = (policy or Policy()).excludes
    for path in (path for given in paths for path in _expanded(given)):
        if path == STDIN:
            yield stdin_input(limits)
            continue
        named = Url(path).shown if is_url(path) else path
        # In a named folder that is excluded, as old/in is by `old/`, only what is below counts.
        start = len(named) if not force_exclude and excludes(f"{named}/_") else 0
        for source in _inputs_at(path, on_skip, limits):
            judged = source.path[start:].lstrip("/\\") if start else source.path
            if (force_exclude or source.path != named) and excludes(judged):
                on_skip()
            else:
                yield source


def stdin_input(limits: Limits) -> Input:
    return Input(STDIN, read_within(open_stdin().read, limits))


def file_input(path: str, limits: Limits = DEFAULT_LIMITS) -> Input:
    if is_url(path):
        return Input(Url(path).shown, Url(path))
    if os.path.isfile(path):  # noqa: PTH113 (it answers False where Path.is_file raises)
        return Input(path, Path(path).absolute())
    try:
        return Input(path, read_special_file(path, limits))  # a pipe, which can be read only once
    except (FileNotFoundError, ValueError):  # the second is for a name that no file can have
        problem = UnreadableError("no such file", ErrorCode.NOT_FOUND)
    except OSError as error:
        problem = UnreadableError(f"cannot read the file: {error.strerror}", ErrorCode.CANNOT_READ)
    return Input(without_secrets(path), problem)  # it may be a URL with a slip in it


def _expanded(path: str) -> list[str]:
    """Windows shells leave wildcards to the program."""
    if "*" not in path or is_url(path) or os.path.lexists(path):
        return [path]
    import glob

    pattern = path.replace("[", "[[]")  # brackets are common in names, and rare in patterns
    return sorted(glob.glob(pattern, recursive=True, include_hidden=True)) or [path]  # noqa: PTH207


def _inputs_at(path: str, on_skip: Callable[[], None], limits: Limits) -> Iterator[Input]:
    if is_url(path):
        yield from (Input(*found) for found in list_url(path))
    elif os.path.isdir(path):  # noqa: PTH112 (Path("") would be the working directory)
        found = _walk(path, on_skip)
        yield next(
            found, Input(path, UnreadableError("the folder holds no PDF", ErrorCode.NOT_FOUND))
        )
        yield from found
    else:
        yield file_input(path, limits)


def _walk(folder: str, on_skip: Callable[[], None]) -> Iterator[Input]:
    """Without recursion, since folders can lie deeper than Python's stack."""
    waiting: list[str | os.DirEntry[str]] = [folder]
    while waiting:
        entry = waiting.pop()
        path = os.fspath(entry)
        if isinstance(entry, str) or entry.is_dir(follow_symlinks=False):
            try:
                waiting += sorted(os.scandir(path), key=lambda inner: inner.name, reverse=True)
            except OSError as error:
                yield Input(
                    path,
                    UnreadableError(
                        f"cannot read the folder: {error.strerror}", ErrorCode.CANNOT_READ
                    ),
                )
        elif path.lower().endswith(".pdf") or _is_unnamed_pdf(entry, folder):
            regular = os.path.isfile(path)  # noqa: PTH113 (as above)
            content = (
                Path(path).absolute()
                if regular
                else UnreadableError("not a regular file", ErrorCode.CANNOT_READ)
            )
            yield Input(path, content)
        elif entry.is_symlink() and os.path.isdir(path):  # noqa: PTH112
            on_skip()  # a sender's link could lead anywhere, or in a circle


def _is_unnamed_pdf(entry: os.DirEntry[str], folder: str) -> bool:
    """Not in hidden folders, where tools such as Git LFS keep copies under their hashes."""
    hidden = f"{os.sep}." in os.sep + entry.path.removeprefix(folder)
    if not hidden and _NO_TELLING_NAME.fullmatch(entry.name):
        with suppress(OSError):
            if entry.is_file():
                with Path(entry).open("rb", buffering=0) as file:
                    return file.read(len(b"%PDF-")) == b"%PDF-"
    return False
