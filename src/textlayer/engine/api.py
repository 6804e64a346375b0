"""The public functions."""

import os
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from typing import BinaryIO, TextIO, TypeGuard

from textlayer.config.extractors import Extractor, PageTexts
from textlayer.config.languages import parse_languages
from textlayer.config.limits import Limits
from textlayer.config.settings import Settings
from textlayer.engine.batch import check_inputs
from textlayer.inputs.sources import STDIN, Input, file_input, find_inputs
from textlayer.inputs.streams import read_within
from textlayer.model.errors import UsageError
from textlayer.model.page_ranges import PageRanges, Pages
from textlayer.model.report import Report

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO


def check(
    source: Source,
    *,
    pages: Pages | None = None,
    password: str | None = None,
    lang: str | Iterable[str] | None = None,
    extractor: str | PageTexts | None = None,
    settings: Settings | None = None,
) -> Report:
    """Checks one PDF, given as a path, a URL, its bytes or a binary file.

    It may be a ZIP archive or an email, whose PDFs are then the report's `members`.

    A file that cannot be checked gives a report with the verdict `error`. Only a wrong argument
    raises, with `UsageError`. `pages` counts from 1, as in `"1-3,7"` or `[1, 2]`.
    `extractor` is a name, or a function from a path to the pages' texts: the verdict is then
    about what that gives.
    """
    settings = with_options(settings, pages, password, lang)
    if extractor is not None:
        settings = replace(settings, extractor=Extractor.of(extractor))
    (report,) = check_inputs([as_input(source, settings.limits)], settings)
    return report


def check_many(
    sources: Iterable[Source], *, settings: Settings | None = None, in_order: bool = False
) -> Generator[Report, None, None]:
    """Checks PDFs on several workers, and yields each report as it is finished.

    A source is as for `check`, or a folder. `sources` is read only a few files ahead, so it may
    be endless. With `in_order`, the reports come in the order of their sources.
    """
    if isinstance(sources, str | bytes | os.PathLike):
        raise UsageError("check_many takes several sources: put a single one in a list")
    settings = settings or Settings()
    return check_inputs(_inputs(sources, settings), settings, in_order=in_order)


def with_options(
    settings: Settings | None,
    pages: Pages | None,
    password: str | None,
    lang: str | Iterable[str] | None,
) -> Settings:
    settings = settings or Settings()
    if pages is not None:
        settings = replace(settings, pages=PageRanges.parse(pages))
    if lang is not None:
        settings = replace(settings, lang=parse_languages(lang))
    if password is not None:
        settings = replace(settings, password=password)
    return settings


def _inputs(sources: Iterable[Source], settings: Settings) -> Iterator[Input]:
    for source in sources:
        if isinstance(source, str | os.PathLike) and os.fspath(source) != STDIN:
            yield from find_inputs([os.fspath(source)], settings)
        else:
            yield as_input(source, settings.limits)


def as_input(source: Source, limits: Limits) -> Input:
    if isinstance(source, str | os.PathLike):
        return file_input(os.fspath(source), limits)
    if isinstance(source, bytes | bytearray | memoryview):
        return Input("<bytes>", limits.refusal_of_size(len(content := bytes(source))) or content)
    if is_text_file(source) or not hasattr(source, "read"):
        raise UsageError("the source must be a path, bytes, or a file opened in binary mode")
    return Input(str(getattr(source, "name", "<file>")), read_within(source.read, limits))


def is_text_file(source: object) -> TypeGuard[TextIO]:
    """By what it gives, since wrappers such as `tempfile`'s are of no class from `io`."""
    return hasattr(source, "read") and isinstance(source.read(0), str)
