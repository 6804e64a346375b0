"""Gets at an input's content, and says in its report which file that was."""

import io
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from textlayer.config.settings import Settings
from textlayer.inputs.resume_key import file_key, file_revision
from textlayer.inputs.sources import Folder, Input
from textlayer.inputs.urls import Url, download
from textlayer.model.errors import UnreadableError
from textlayer.model.report import Report
from textlayer.pdf.document import content_of
from textlayer.pdf.file_kind import container_of


class Loaded(NamedTuple):
    path: str
    content: Path | bytes
    revision: str | None


def load(source: Input, settings: Settings, on_progress: Callable[[], None]) -> Loaded:
    """A long download calls `on_progress`, so that it is not taken for a hang."""
    content = source.content
    assert not isinstance(content, Folder)
    if isinstance(content, UnreadableError):
        raise content
    if isinstance(content, Url):
        return Loaded(source.path, *download(content, settings.limits, on_progress))
    revision = file_revision(content) if isinstance(content, Path) else None
    return Loaded(source.path, content, revision)


def container_report(file: Loaded, settings: Settings) -> Report | None:
    """For a ZIP archive or an email, before its members are checked. `verify` takes neither."""
    kind = None if settings.keep_text else container_of(content_of(file.content, settings.limits))
    return identified(Report(file.path, container=kind), file, settings) if kind else None


def identified(report: Report, file: Loaded, settings: Settings) -> Report:
    """Waivers go by the hash, and so does the search for identical files in a quote."""
    is_hashed = settings.preflight or settings.policy.needs_hashes
    return replace(
        report,
        resume_key=file_key(file.path, file.revision),
        sha256=_sha256(file.content) if is_hashed else None,
    )


def _sha256(content: Path | bytes) -> str:
    import hashlib

    with io.BytesIO(content) if isinstance(content, bytes) else content.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
