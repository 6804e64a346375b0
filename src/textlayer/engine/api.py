"""The public functions."""

import io
import os
from collections.abc import Iterable
from dataclasses import replace
from typing import BinaryIO

from textlayer.config.settings import Settings
from textlayer.engine.batch import check_inputs
from textlayer.engine.inputs import Input, file_input
from textlayer.model.errors import UsageError
from textlayer.model.page_ranges import PageRanges
from textlayer.model.report import Report

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO


def check(
    source: Source,
    *,
    pages: str | Iterable[int] | None = None,
    password: str | None = None,
    settings: Settings | None = None,
) -> Report:
    """Checks one PDF, given as a path, its bytes or a binary file.

    A file that cannot be checked gives a report with the verdict `error`. Only a wrong argument
    raises, with `UsageError`. `pages` counts from 1, as in `"1-3,7"` or `[1, 2]`.
    """
    settings = settings or Settings()
    if pages is not None:
        settings = replace(settings, pages=PageRanges.parse(pages))
    if password is not None:
        settings = replace(settings, password=password)
    (report,) = check_inputs([as_input(source)], settings)
    return report


def as_input(source: Source) -> Input:
    if isinstance(source, str | os.PathLike):
        return file_input(os.fspath(source))
    if isinstance(source, bytes | bytearray | memoryview):
        return Input("<bytes>", bytes(source))
    if isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
        raise UsageError("the source must be a path, bytes, or a file opened in binary mode")
    return Input(str(getattr(source, "name", "<file>")), source.read())
