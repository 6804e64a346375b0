"""`textlayer check`."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

import typer

from textlayer.cli.options import Pages, Password
from textlayer.cli.progress import Progress
from textlayer.config.settings import Settings
from textlayer.config.thresholds import Thresholds
from textlayer.engine.batch import check_inputs
from textlayer.engine.inputs import find_inputs
from textlayer.engine.verdicts import EXIT_CODES
from textlayer.model.findings import Verdict
from textlayer.model.page_ranges import PageRanges
from textlayer.model.report import Report
from textlayer.report.json_output import json_array, json_lines


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    JSONL = "jsonl"


def check(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="PDF files, folders, or - for stdin.")
    ],
    format: Annotated[
        Format, typer.Option(case_sensitive=False, help="The kind of report.")
    ] = Format.TEXT,
    pages: Pages = None,
    password: Password = None,
    min_mean_characters: Annotated[
        float, typer.Option(min=0, metavar="N", help="The density floor, in characters a page.")
    ] = Thresholds.min_mean_characters,
    verbose: Annotated[
        bool,
        typer.Option("--verbose", "-v", help="Show every page, the inventory and each threshold."),
    ] = False,
) -> None:
    """Check whether the text of PDFs can be trusted, page by page.

    Exits 0 if nothing failed, 1 if something did, and 2 if something could not be checked.
    """
    settings = Settings(
        thresholds=Thresholds(min_mean_characters=min_mean_characters),
        pages=None if pages is None else PageRanges.parse(pages),
        password=password,
    )
    progress = Progress()
    verdicts: set[Verdict] = set()

    def reports() -> Iterator[Report]:
        for report in check_inputs(find_inputs(paths), settings, progress.page_done):
            progress.file_done()
            verdicts.add(report.verdict)
            yield report

    if format is Format.TEXT:
        from textlayer.report.terminal.check import print_reports
        from textlayer.report.terminal.style import make_console

        print_reports(make_console(), reports(), verbose)
    else:
        for piece in (json_array if format is Format.JSON else json_lines)(reports()):
            sys.stdout.write(piece)
            sys.stdout.flush()
    raise typer.Exit(EXIT_CODES[Verdict.worst(verdicts)])
