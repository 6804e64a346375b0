"""Finds and reads the config file. It never looks beside an input, since strangers send those."""

import json
import re
from pathlib import Path
from typing import Any

from textlayer.model.errors import UsageError

OWN_FILE = "textlayer.toml"
PROJECT_FILE = "pyproject.toml"


def find_config() -> Path | None:
    """The nearest one from the working directory upward, as a relative path."""
    for depth in range(len(Path.cwd().parts)):
        folder = Path(*[".."] * depth)
        own, project = folder / OWN_FILE, folder / PROJECT_FILE
        if own.is_file():
            return own
        # A project that never names textlayer is not parsed: its slips are none of our business.
        if project.is_file() and "textlayer" in _text(project) and _has_section(_parsed(project)):
            return project
    return None


def read_config(path: Path) -> Any:
    table = _parsed(path)
    if path.name.lower() == OWN_FILE and table.keys() != {"tool"}:
        return table
    if _has_section(table):
        return table["tool"]["textlayer"]
    if path.name == PROJECT_FILE:
        raise UsageError(f"{path} has no [tool.textlayer] table")
    return table


def _has_section(table: dict[str, Any]) -> bool:
    return isinstance(table.get("tool"), dict) and "textlayer" in table["tool"]


def _parsed(path: Path) -> dict[str, Any]:
    import tomllib

    text = re.sub("\r\n?", "\n", _text(path))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        pasted = re.search("[\u00a0“”‘’]", text)
        hint = ". TOML takes plain quotes and spaces, not curly or no-break ones" if pasted else ""
        raise UsageError(f"{path} is not valid TOML: {error}{hint}") from None


def _text(path: Path) -> str:
    try:
        content = path.read_bytes()
        return content.decode(json.detect_encoding(content))  # it goes by the byte order mark
    except OSError as error:
        raise UsageError(f"cannot read the config file {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text: save it as UTF-8") from None
