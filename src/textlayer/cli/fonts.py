"""`textlayer fonts`."""

from typing import Annotated

import typer

from textlayer.cli.options import NoContent, Pages, Password
from textlayer.config.settings import Settings
from textlayer.decide.verdicts import EXIT_CODES
from textlayer.engine.api import check
from textlayer.engine.configure import load_settings
from textlayer.inputs.sources import STDIN
from textlayer.inputs.stdin import open_stdin
from textlayer.model.findings import Verdict


def fonts(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A PDF, or - for stdin.")],
    pages: Pages = None,
    password: Password = None,
    no_content: NoContent = False,
) -> None:
    """List the fonts that a PDF draws, and how each reaches Unicode."""
    from textlayer.report.terminal.check import print_headline
    from textlayer.report.terminal.fonts import print_fonts, print_fonts_at_fault
    from textlayer.report.terminal.style import make_console

    source = open_stdin() if file == STDIN else file
    settings = Settings(limits=load_settings().limits, no_content=no_content)
    report = check(source, pages=pages, password=password, settings=settings)
    console = make_console()
    if report.pages:
        print_fonts(console, report)
        print_fonts_at_fault(console, report)
    if report.verdict is Verdict.ERROR:
        print_headline(console, report)
        raise typer.Exit(EXIT_CODES[Verdict.ERROR])
