"""From the paths that a user gives to the files to check."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from textlayer.config.limits import DEFAULT_LIMITS, Limits
from textlayer.config.settings import Settings
from textlayer.inputs.file_names import is_named_pdf, is_system_file, may_hold_pdfs
from textlayer.inputs.stdin import open_stdin
from textlayer.inputs.streams import read_special_file, read_within
from textlayer.inputs.url_secrets import without_secrets
from textlayer.inputs.urls import Url, is_url, list_url
from textlayer.model.errors import Cause, ErrorCode, UnreadableError
from textlayer.model.members import Container
from textlayer.model.report import Report, error_fields

STDIN = "-"
# A name with no extension, as uploads have, or with what a download tool puts after it.
_NO_TELLING_NAME = re.compile(r"[^.]*|.*\.pdf(\s*|\.\d+|\?.*)", re.IGNORECASE)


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
        yield from (Input(*found) for found in list_url(path, _NO_TELLING_NAME))
    elif os.path.isdir(path):  # noqa: PTH112 (Path("") would be the working directory)
        yield from _folder_inputs(path, settings, on_skip, is_excluded)
    else:
        yield file_input(path, settings.limits)


def _folder_inputs(
    folder: str, settings: Settings, on_skip: Callable[[], None], is_excluded: Callable[[str], bool]
) -> Iterator[Input]:
    """Where words are counted, the folder itself comes last, with the files that were left out."""
    others = []
    has_inputs = has_archives = False
    for found in _walk(folder, settings.opens_archives, on_skip):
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
        elif (
            is_named_pdf(entry.name)
            or (opens_archives and may_hold_pdfs(entry.name) and not _is_hidden(entry, folder))
            or _is_unnamed_pdf(entry, folder)
        ):
            regular = os.path.isfile(path)  # noqa: PTH113 (as above)
            content = (
                Path(path).absolute()
                if regular
                else UnreadableError("not a regular file", ErrorCode.CANNOT_READ)
            )
            yield Input(path, content)
        elif entry.is_symlink() and os.path.isdir(path):  # noqa: PTH112
            on_skip()  # a sender's link could lead anywhere, or in a circle
        elif not (_is_hidden(entry, folder) or is_system_file(entry.name)):
            yield path


def _is_hidden(entry: os.DirEntry[str], folder: str) -> bool:
    return f"{os.sep}." in os.sep + entry.path.removeprefix(folder)


def _is_unnamed_pdf(entry: os.DirEntry[str], folder: str) -> bool:
    """Not in hidden folders, where tools such as Git LFS keep copies under their hashes."""
    is_seen = is_system_file(entry.name) or not _is_hidden(entry, folder)
    if is_seen and _NO_TELLING_NAME.fullmatch(entry.name):
        with suppress(OSError):
            if entry.is_file():
                with Path(entry).open("rb", buffering=0) as file:
                    return file.read(len(b"%PDF-")) == b"%PDF-"
    return False
