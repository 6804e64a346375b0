"""From the paths that a user gives to the files to check."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from textlayer.config.limits import DEFAULT_LIMITS, Limits
from textlayer.config.settings import Settings
from textlayer.inputs.file_names import is_seen_by_people, is_to_check, may_hold_pdfs
from textlayer.inputs.stdin import open_stdin
from textlayer.inputs.streams import read_special_file, read_within
from textlayer.inputs.url_secrets import without_secrets
from textlayer.inputs.urls import Url, is_prefix, is_url, walk_prefix
from textlayer.model.errors import Cause, ErrorCode, UnreadableError
from textlayer.model.members import Container
from textlayer.model.report import Report, error_fields

STDIN = "-"


@dataclass(frozen=True)
class Folder:
    """What is left to say of a folder once its PDFs have been found."""

    other_files: tuple[str, ...]
    problem: Cause | None = None

    def report(self, path: str) -> Report:
        report = Report(path, container=Container.FOLDER, other_files=self.other_files)
        return replace(report, **error_fields(self.problem)) if self.problem else report


@dataclass(frozen=True)
class Input:
    path: str
    """As the user gave it."""
    content: Path | bytes | Url | Folder | UnreadableError


def find_inputs(
    paths: Iterable[str],
    settings: Settings,
    on_skip: Callable[[], None] = lambda: None,
    force_exclude: bool = False,
) -> Iterator[Input]:
    """What is named is checked even if the policy excludes it, unless `force_exclude`."""
    for path in (path for given in paths for path in _expanded(given)):
        if path == STDIN:
            yield stdin_input(settings.limits)
            continue
        named = Url(path).shown if is_url(path) else path
        is_excluded = _exclusion(named, settings, force_exclude)
        for source in _inputs_at(path, settings, on_skip, is_excluded):
            if is_excluded(source.path):
                on_skip()
            else:
                yield source


def _exclusion(named: str, settings: Settings, forced: bool) -> Callable[[str], bool]:
    excludes = settings.policy.excludes
    # In a named folder that is excluded, as old/in is by `old/`, only what is below counts.
    start = len(named) if not forced and excludes(f"{named}/_") else 0
    return lambda path: (
        (forced or path != named) and excludes(path[start:].lstrip("/\\") if start else path)
    )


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


def _inputs_at(
    path: str, settings: Settings, on_skip: Callable[[], None], is_excluded: Callable[[str], bool]
) -> Iterator[Input]:
    if is_url(path):
        url = Url(path)
        try:
            if is_prefix(url):
                listed = walk_prefix(url, settings.opens_archives)
                files = (Input(f.shown, f) if isinstance(f, Url) else f for f in listed)
                yield from _folder_inputs(url.shown, files, settings, is_excluded)
            else:
                yield Input(url.shown, url)
        except UnreadableError as error:
            yield Input(url.shown, error)
    elif os.path.isdir(path):  # noqa: PTH112 (Path("") would be the working directory)
        walked = _walk(path, settings.opens_archives, on_skip)
        yield from _folder_inputs(path, walked, settings, is_excluded)
    else:
        yield file_input(path, settings.limits)


def _folder_inputs(
    folder: str,
    files: Iterable[Input | str],
    settings: Settings,
    is_excluded: Callable[[str], bool],
) -> Iterator[Input]:
    """Where words are counted, the folder itself comes last, with the files that were left out."""
    others = []
    has_inputs = has_archives = False
    for found in files:
        if isinstance(found, Input):
            has_inputs = True
            yield found
        else:
            has_archives |= may_hold_pdfs(found)
            if settings.preflight and not is_excluded(found):
                others.append(found)
    if not has_inputs:
        hint = ": --archives looks inside its ZIP archives and emails" * has_archives
        problem = Cause(ErrorCode.NOT_FOUND, f"the folder holds no PDF{hint}")
        content = Folder(tuple(others), problem) if others else UnreadableError.of(problem)
        yield Input(folder, content)
    elif others:
        yield Input(folder, Folder(tuple(others)))


def _walk(folder: str, opens_archives: bool, on_skip: Callable[[], None]) -> Iterator[Input | str]:
    """The inputs, and the paths of the other files that a person would see.

    It does without recursion, since folders can lie deeper than Python's stack.
    """
    waiting: list[str | os.DirEntry[str]] = [folder]
    while waiting:
        entry = waiting.pop()
        path = os.fspath(entry)
        below = path.removeprefix(folder).replace(os.sep, "/")
        if isinstance(entry, str) or entry.is_dir(follow_symlinks=False):
            try:
                waiting += sorted(os.scandir(path), key=lambda inner: inner.name, reverse=True)
            except OSError as error:
                problem = f"cannot read the folder: {error.strerror}"
                yield Input(path, UnreadableError(problem, ErrorCode.CANNOT_READ))
        elif is_to_check(below, opens_archives, partial(_starts_as_pdf, entry)):
            if os.path.isfile(path):  # noqa: PTH113 (never raises)
                yield Input(path, Path(path).absolute())
            else:
                yield Input(path, UnreadableError("not a regular file", ErrorCode.CANNOT_READ))
        elif entry.is_symlink() and os.path.isdir(path):  # noqa: PTH112
            on_skip()  # a sender's link could lead anywhere, or in a circle
        elif is_seen_by_people(below):
            yield path


def _starts_as_pdf(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):
        if entry.is_file():
            with Path(entry).open("rb", buffering=0) as file:
                return file.read(len(b"%PDF-")) == b"%PDF-"
    return False
