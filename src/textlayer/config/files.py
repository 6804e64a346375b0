"""Finds and reads the config file. It never looks beside an input, since strangers send those."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from textlayer.config.values import key_of
from textlayer.model.errors import UsageError

OWN_FILE = "textlayer.toml"
PROJECT_FILE = "pyproject.toml"


def find_config() -> Path | None:
    """The nearest one from the working directory upward, as a relative path."""
    for depth in range(len(working_directory().parts)):
        folder = Path(*[".."] * depth)
        if own := _own_file(folder):
            return own
        project = folder / PROJECT_FILE
        # A project that never names textlayer is not parsed: its slips are none of our business.
        named = project.is_file() and "textlayer" in _text(project).lower()
        if named and _sections(read_toml(project)):
            return project
    return None


def working_directory() -> Path:
    try:
        return Path.cwd()
    except FileNotFoundError:
        raise UsageError("the working directory has been deleted: change to another") from None


def read_config(path: Path) -> Any:
    table = read_toml(path)
    if path.name.lower() == OWN_FILE and list(map(key_of, table)) != ["tool"]:
        return table
    if sections := _sections(table):
        if len(sections) > 1:
            raise UsageError(f"{path} has [tool.textlayer] twice, in different spellings")
        return sections[0]
    if path.name.lower() == PROJECT_FILE:
        raise UsageError(f"{path} has no [tool.textlayer] table")
    return table


def _own_file(folder: Path) -> Path | None:
    """In any letter case, or a TextLayer.toml would count on a Mac and not in CI."""
    candidates = [folder / OWN_FILE]
    with suppress(OSError):
        names = os.listdir(folder)  # noqa: PTH208 (a Path for each entry is slow in an archive)
        candidates += sorted(folder / name for name in names if name.lower() == OWN_FILE)
    return next(filter(Path.is_file, candidates), None)


def _sections(table: dict[str, Any]) -> list[Any]:
    tools = (v for name, v in table.items() if key_of(name) == "tool" and isinstance(v, dict))
    return [v for tool in tools for name, v in tool.items() if key_of(name) == "textlayer"]


def read_toml(path: Path, kind: str = "config file") -> dict[str, Any]:
    import tomllib

    text = re.sub("\r\n?", "\n", _text(path, kind))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        pasted = re.search("[\u00a0“”‘’]", text)
        hint = ". TOML takes plain quotes and spaces, not curly or no-break ones" if pasted else ""
        raise UsageError(f"{path} is not valid TOML: {error}{hint}") from None


def _text(path: Path, kind: str = "config file") -> str:
    try:
        content = path.read_bytes()
        return content.decode(json.detect_encoding(content))  # it goes by the byte order mark
    except OSError as error:
        raise UsageError(f"cannot read the {kind} {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text: save it as UTF-8") from None
