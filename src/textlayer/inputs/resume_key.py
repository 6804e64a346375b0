"""A digest of all that a report depends on. `--resume` keeps a line while that is the same."""

import hashlib
import json
from collections.abc import Mapping, Set
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

from textlayer.config.baseline import Baseline
from textlayer.config.settings import Settings
from textlayer.version import __version__

KEY_DIGITS = 32


def file_revision(path: Path) -> str | None:
    """With the time of the inode's last change, since copying tools put the other time back."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def settings_digest(settings: Settings) -> str:
    """Where the work is done changes no result. The password stays out, or it could be guessed."""
    stand_in = "given" if settings.password else None
    relevant = replace(settings, jobs=None, scheduler=None, password=stand_in, passwords={})
    return _digest([__version__, relevant])


def file_key(path: str, revision: str | None) -> str | None:
    """None for what cannot be recognised again, such as stdin."""
    return _digest([path, revision]) if revision else None


def resume_key(file_key: str | None, settings_digest: str) -> str | None:
    return file_key and _digest([file_key, settings_digest])


def _digest(value: object) -> str:
    text = json.dumps(value, default=_plain, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:KEY_DIGITS]


def _plain(value: object) -> object:
    if isinstance(value, Baseline):
        return value.is_recording, value.entries
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Set):
        return sorted(map(repr, value))
    return dict(value) if isinstance(value, Mapping) else repr(value)
