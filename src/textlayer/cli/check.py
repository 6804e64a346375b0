"""`textlayer check`."""

import os
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from textlayer.cli.options import with_shared_options
from textlayer.cli.path_list import listed_paths
from textlayer.cli.read_ahead import ReadAhead
from textlayer.cli.run import Run
from textlayer.config.baseline import Baseline
from textlayer.engine.batch import check_inputs
from textlayer.inputs.sources import STDIN, find_inputs
from textlayer.model.errors import UsageError


@with_shared_options
def check(
    run: Run,
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PATH", help="PDFs, ZIP archives, .eml emails, folders, URLs, or - for stdin."
        ),
    ] = None,
    files_from: Annotated[
        str | None,
        typer.Option(metavar="LIST", help="Read more paths from this file, or - for stdin."),
    ] = None,
    archives: Annotated[
        bool | None,
        typer.Option(
            "--archives/--no-archives",
            help="Open the ZIP archives and emails in folders. The translation profile does.",
        ),
    ] = None,
    force_exclude: Annotated[
        bool, typer.Option("--force-exclude", help="Skip excluded files even if they are named.")
    ] = False,
    baseline: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Report only the faults that this file does not record."),
    ] = None,
    write_baseline: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Accept today's faults, and record them in this file."),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with an interrupted jsonl --output.")
    ] = False,
) -> None:
    """Check whether the text of PDFs can be trusted, page by page.

    Exits 0 if nothing failed, 1 if something did, and 2 if something could not be checked.
    """
    paths, lists = paths or [], [] if files_from is None else [files_from]
    if not paths and not lists:
        raise UsageError("name a PDF or a folder to check, or see textlayer check --help")
    if lists == [STDIN] and STDIN in paths:
        raise UsageError("stdin cannot hold both a PDF and the list of paths")
    for path in (*paths, *lists):
        run.protect(path)
    if archives is not None:
        run.change_policy(archives=archives)
    if write_baseline and (resume or run.settings.pages):
        raise UsageError("--write-baseline needs whole files: leave out --pages and --resume")
    if path_given := write_baseline or baseline:
        run.change_policy(baseline=Baseline(path_given, is_recording=bool(write_baseline)))
    run.follow_baseline()
    every_path = chain(paths, *map(listed_paths, lists))
    inputs = find_inputs(every_path, run.settings, run.count_skipped, force_exclude)
    if resume:
        inputs = run.resume(inputs)
    on_page = run.progress.page_done
    if files_from is None or os.path.isfile(files_from):  # noqa: PTH113 (never raises)
        run.publish(check_inputs(inputs, run.settings, on_page))
    # The writer of a pipe may wait for each answer before it sends the next path.
    arriving = ReadAhead(inputs)
    run.publish(check_inputs(arriving, run.settings, on_page, is_ready=arriving.is_ready))
