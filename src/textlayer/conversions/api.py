"""The public functions for conversions."""

import os
from collections.abc import Generator, Iterable
from typing import TextIO, cast

from textlayer.config.second_opinion import SecondOpinion
from textlayer.config.settings import Settings
from textlayer.conversions.batch import find_pairs, verify_pairs
from textlayer.conversions.outputs import Output, as_output
from textlayer.engine.api import Source, as_input, is_text_file, with_options
from textlayer.model.errors import UsageError
from textlayer.model.page_ranges import Pages
from textlayer.model.report import Report


def verify(
    source: Source,
    output: Source | TextIO | None = None,
    *,
    text: str | None = None,
    pages: Pages | None = None,
    password: str | None = None,
    lang: str | Iterable[str] | None = None,
    settings: Settings | None = None,
    second_opinion: SecondOpinion | None = None,
) -> Report:
    """Checks that what a converter made of a PDF holds what the PDF shows.

    Give the converter's work as `output` (a path, bytes or an open file) or as `text` (the string
    itself). The other arguments, and what raises, are as for `check`.
    """
    settings = with_options(settings, pages, password, lang)
    if (output is None) == (text is None):
        raise UsageError("give either the output's path, bytes or file, or else text=")
    if isinstance(output, str) and (not output or "\n" in output or "\0" in output):
        raise UsageError("a string as output is a path: give the converted text itself as text=")
    if not isinstance(text, str | bytes | None):
        raise UsageError("text= takes one string: join the pages' texts with form feeds")
    if is_text_file(output):
        text, output = output.read(), None
    made = (
        Output(None, text)
        if output is None
        else as_output(as_input(cast(Source, output), settings.limits))
    )
    (report,) = verify_pairs([(as_input(source, settings.limits), made)], settings, second_opinion)
    return report


def verify_folders(
    sources: str | os.PathLike[str],
    outputs: str | os.PathLike[str],
    *,
    settings: Settings | None = None,
    second_opinion: SecondOpinion | None = None,
) -> Generator[Report, None, None]:
    """A report for each PDF in one folder, against the output of the same name in the other."""
    settings = settings or Settings()
    pairs = find_pairs(os.fspath(sources), os.fspath(outputs), settings)
    return verify_pairs(pairs, settings, second_opinion)
