"""The commands, gathered."""

import os
import sys
from collections.abc import Callable
from itertools import takewhile
from typing import Annotated

import typer

from textlayer.cli import std_streams
from textlayer.cli.check import check
from textlayer.cli.ending import prompt_ending
from textlayer.cli.explain import explain
from textlayer.cli.fonts import fonts
from textlayer.cli.help_groups import GroupedCommand
from textlayer.cli.serve import serve
from textlayer.cli.verify import verify
from textlayer.config.files import working_directory
from textlayer.decide.verdicts import EXIT_CODES
from textlayer.model.errors import UsageError
from textlayer.model.findings import Verdict
from textlayer.report.escaping import visible
from textlayer.version import __version__

COMMANDS: dict[str, Callable[..., None]] = {
    "check": check,
    "verify": verify,
    "fonts": fonts,
    "explain": explain,
    "serve": serve,
}

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name, command in COMMANDS.items():
    app.command(name, cls=GroupedCommand)(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"textlayer {__version__}", flush=True)
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Say whether a PDF's text layer can be trusted, why not, and what to do next.

    `textlayer FILE` is short for `textlayer check FILE`.
    """


def _refuse_files_named_like_options(arguments: list[str]) -> None:
    """`*.pdf` or a commit hook would hand over a sender's `--exclude=*.pdf` as an option."""
    for argument in takewhile(lambda argument: argument != "--", arguments):
        if argument.startswith("-") and argument != "-" and os.path.lexists(argument):
            raise UsageError(
                f"{argument!r} is both an option and a file: rename it, or put -- before the paths"
            )


def run(arguments: list[str]) -> None:
    if arguments and arguments[0] not in (*COMMANDS, "--help", "-h", "--version"):
        arguments = ["check", *arguments]
    std_streams.prepare()
    try:
        working_directory()
        _refuse_files_named_like_options(arguments)
        if not {"check", "verify"}.intersection(arguments[:1]):  # those can write to a file
            std_streams.require_stdout()
        with prompt_ending():
            app(arguments, prog_name="textlayer")
    except Exception as error:  # left alone it would exit 1, which means "a file failed"
        std_streams.discard(1)
        print(f"textlayer: {visible(_cause(error))}", file=sys.stderr)
        sys.exit(EXIT_CODES[Verdict.ERROR])


def _cause(error: Exception) -> str:
    if isinstance(error, UsageError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:  # the system's doing, such as a full disk
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return f"internal error: {error!r}"
