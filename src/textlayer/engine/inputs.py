"""From the paths that a user gives to the files to check."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from textlayer.engine.urls import Url, is_url, list_url
from textlayer.model.errors import UnreadableError

STDIN = "-"


@dataclass(frozen=True)
class Input:
    path: str
    """As the user gave it."""
    content: Path | bytes | Url | UnreadableError


def find_inputs(paths: Iterable[str]) -> Iterator[Input]:
    for path in paths:
        if path == STDIN:
            yield Input(path, sys.stdin.buffer.read())
        elif is_url(path):
            yield from (Input(*found) for found in list_url(path))
        elif os.path.isdir(path):  # noqa: PTH112 (Path("") would be the working directory)
            yield from list(_walk(path)) or [
                Input(path, UnreadableError("the folder holds no PDF"))
            ]
        else:
            yield file_input(path)


def file_input(path: str) -> Input:
    if is_url(path):
        return Input(Url(path).shown, Url(path))
    file = Path(path)
    if os.path.isfile(path):  # noqa: PTH113 (it answers False where Path.is_file raises)
        return Input(path, file.absolute())
    try:
        return Input(path, file.read_bytes())  # a pipe, which can be read only once
    except FileNotFoundError:
        return Input(path, UnreadableError("no such file"))
    except OSError as error:
        return Input(path, UnreadableError(f"cannot read the file: {error.strerror}"))


def _walk(folder: str) -> Iterator[Input]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        yield Input(folder, UnreadableError(f"cannot read the folder: {error.strerror}"))
        return
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(entry.path)
        elif entry.name.lower().endswith(".pdf"):
            content = (
                Path(entry.path).absolute()
                if entry.is_file()
                else UnreadableError("not a regular file")
            )
            yield Input(entry.path, content)
