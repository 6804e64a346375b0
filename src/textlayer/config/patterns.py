"""Patterns for file names, written as in .gitignore."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import normalize

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


@dataclass(frozen=True)
class Patterns:
    root: str
    """The absolute folder that they start from."""
    lines: tuple[str, ...]

    def __post_init__(self) -> None:
        _compiled(self)  # so that a bad pattern is refused before any file is checked

    def match(self, path: str) -> bool:
        path = path if "://" in path else _relative_to(self.root, path)
        return _compiled(self).match_file(normalize("NFC", path))  # macOS keeps accents apart


def _relative_to(root: str, path: str) -> str:
    try:
        return os.path.relpath(path, root).replace(os.sep, "/")
    except ValueError:  # an empty path, or one on another drive
        return path


@cache
def _compiled(patterns: Patterns) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    lines = (each for line in patterns.lines for each in (line, *_rooted(line, patterns.root)))
    return GitIgnoreSpec.from_lines(map(_in_gitignore_syntax, lines))


def _rooted(line: str, root: str) -> Iterator[str]:
    """An absolute path, as the patterns that reach it from the root.

    Git reads `/data` as the root's own `data`. So it stays that alone where the root lies inside
    /data, in which the other reading would match every file.
    """
    negation = "!" if line.startswith("!") else ""
    path = os.path.expanduser(line.removeprefix("!"))  # noqa: PTH111 (Path's can raise)
    if not Path(path).is_absolute():
        return
    for spelling in dict.fromkeys((path, os.path.realpath(path))):
        if not Path(root).is_relative_to(spelling):
            relative = _relative_to(root, spelling)
            literal = relative.replace("[", "?") if os.path.lexists(path) else relative
            yield f"{negation}/{literal}"


def _in_gitignore_syntax(line: str) -> str:
    """People write `./scans` and `scans\\old`, which git would never match."""
    negation = "!" if line.startswith("!") else ""
    body = normalize("NFC", line).removeprefix("!").replace("\\", "/")
    return negation + (body[1:] if body.startswith("./") else body.replace("#", "[#]"))
