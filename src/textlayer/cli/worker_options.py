"""The options that say where files are checked, and what each may cost."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

import typer

from textlayer.config.limits import Limits
from textlayer.config.settings import Settings


def _limit(flag: str, unit: str, what: str, default: float) -> Any:
    return typer.Option(flag, metavar=unit, help=f"{what} The default is {default:,}.")


Timeout = Annotated[
    float | None,
    _limit("--timeout", "SECONDS", "Time without progress on a page.", Limits.page_seconds),
]
MaxMemory = Annotated[
    int | None, _limit("--max-memory", "MB", "Memory for each worker.", Limits.memory_mb)
]
MaxFileSize = Annotated[
    int | None, _limit("--max-file-size", "MB", "Size of a file.", Limits.file_mb)
]


def worker_options(
    *,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs", "-j", metavar="N", help="Worker processes. The default is one for each core."
        ),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Check the files on this Dask cluster.")
    ] = None,
    page_seconds: Timeout = None,
    memory_mb: MaxMemory = None,
    file_mb: MaxFileSize = None,
    max_pages: Annotated[
        int | None, _limit("--max-pages", "N", "Pages checked in a file.", Limits.pages)
    ] = None,
    lost_pages: Annotated[
        int | None,
        _limit("--max-lost-pages", "N", "Hung or crashed pages in a file.", Limits.lost_pages),
    ] = None,
    nesting: Annotated[
        int | None, _limit("--max-nesting", "N", "Depth of files inside files.", Limits.nesting)
    ] = None,
    members: Annotated[
        int | None, _limit("--max-members", "N", "Files in a ZIP or an email.", Limits.members)
    ] = None,
    unpacked_mb: Annotated[
        int | None, _limit("--max-unpacked", "MB", "Their size together.", Limits.unpacked_mb)
    ] = None,
    pixels: Annotated[
        int | None, _limit("--max-pixels", "N", "Pixels in one render.", Limits.pixels)
    ] = None,
) -> Callable[[Settings], Settings]:
    """A function that lays the options that were given over the settings."""
    limits = given(
        page_seconds=page_seconds,
        memory_mb=memory_mb,
        file_mb=file_mb,
        pages=max_pages,
        lost_pages=lost_pages,
        nesting=nesting,
        members=members,
        unpacked_mb=unpacked_mb,
        pixels=pixels,
    )
    if scheduler:
        import logging

        logging.disable(logging.ERROR)  # Dask logs tracebacks for what we say in a line
    where = given(jobs=jobs, scheduler=scheduler)
    return lambda settings: replace(settings, limits=replace(settings.limits, **limits), **where)


def given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
