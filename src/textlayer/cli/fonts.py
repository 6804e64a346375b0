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
from textlayer.model.report import with_members
from textlayer.report.escaping import visible


def fonts(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A PDF, or - for stdin.")],
    pages: Pages = None,
    password: Password = None,
    no_content: NoContent = False,
) -> None:
    """List the fonts that a PDF draws, and how each reaches Unicode."""
    from textlayer.report.terminal.check import print_headline
    from textlayer.report.terminal.fonts import print_fonts, print_fonts_at_fault
    from textlayer.report.terminal.style import heading, make_console

    source = open_stdin() if file == STDIN else file
    settings = Settings(limits=load_settings().limits, no_content=no_content)
    report = check(source, pages=pages, password=password, settings=settings)
    console = make_console()
    for part in with_members(report):
        if part.pages:
            if part is not report:
                console.print(heading(visible(part.path)))
            print_fonts(console, part)
            print_fonts_at_fault(console, part)
    if report.verdict is Verdict.ERROR:
        print_headline(console, report)
        raise typer.Exit(EXIT_CODES[Verdict.ERROR])
