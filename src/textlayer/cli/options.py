"""Options that several commands share."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from textlayer.cli.run import Run
from textlayer.cli.worker_options import worker_options
from textlayer.config.languages import parse_languages
from textlayer.config.profiles import Profile
from textlayer.config.settings import Settings
from textlayer.model.page_ranges import PageRanges
from textlayer.report.formats import FORMATS, RunFacts, choose_format

Pages = Annotated[
    str | None, typer.Option(metavar="RANGES", help="Check only these pages, as in 1-3,7,10-.")
]
Password = Annotated[
    str | None,
    typer.Option(
        envvar="TEXTLAYER_PASSWORD",
        metavar="TEXT",
        help="For locked files. The variable keeps it out of the shell's history.",
    ),
]


def _shared_options(
    with_worker_options: Callable[[Settings], Settings],
    *,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help=f"The kind of report: {', '.join(format.name for format in FORMATS)}. "
            "The default is text, or what the name of the --output file implies.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write the report here, and show the text report as well.",
        ),
    ] = None,
    verbose: Annotated[
        bool,
        typer.Option("--verbose", "-v", help="Show every page, the inventory and each threshold."),
    ] = False,
    pages: Pages = None,
    password: Password = None,
    lang: Annotated[
        str | None,
        typer.Option(metavar="CODES", help="The languages that you expect, as in de or ru,en."),
    ] = None,
    profile: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"The kind of document or use: {', '.join(Profile)}."),
    ] = None,
    min_mean_characters: Annotated[
        float | None,
        typer.Option(min=0, metavar="N", help="The density floor, in characters a page."),
    ] = None,
) -> Run:
    settings = Settings(
        profile=Profile.named(profile or Profile.GENERAL),
        pages=None if pages is None else PageRanges.parse(pages),
        password=password,
        lang=() if lang is None else parse_languages(lang),
    )
    if min_mean_characters is not None:
        thresholds = replace(settings.thresholds, min_mean_characters=min_mean_characters)
        settings = replace(settings, thresholds=thresholds)
    return Run(
        RunFacts(with_worker_options(settings), verbose), choose_format(format, output), output
    )


def with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Shows typer the shared options in place of the command's `run: Run` parameter."""
    _, *shared = inspect.signature(_shared_options).parameters.values()
    workers = inspect.signature(worker_options).parameters.values()
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "run"]

    @wraps(command)
    def invoke(**values: Any) -> None:
        run = _shared_options(
            worker_options(**{p.name: values.pop(p.name) for p in workers}),
            **{p.name: values.pop(p.name) for p in shared},
        )
        command(run=run, **values)

    invoke.__signature__ = inspect.Signature([*own, *shared, *workers])  # type: ignore[attr-defined]
    return invoke
