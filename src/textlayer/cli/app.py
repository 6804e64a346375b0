"""The commands, gathered."""

from collections.abc import Callable
from typing import Annotated

import typer

from textlayer.cli.check import check
from textlayer.cli.explain import explain
from textlayer.cli.fonts import fonts
from textlayer.version import __version__

COMMANDS: dict[str, Callable[..., None]] = {"check": check, "fonts": fonts, "explain": explain}

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name, command in COMMANDS.items():
    app.command(name)(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"textlayer {__version__}")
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
