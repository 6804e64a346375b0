"""The look that the terminal reports share. Colour only repeats what the words say."""

from collections.abc import Iterable
from typing import TextIO

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from textlayer.model.findings import Verdict
from textlayer.report.escaping import visible

MAX_WIDTH = 110  # longer lines of prose are hard to read

COLORS = {
    Verdict.PASS: "green",
    Verdict.WARN: "yellow",
    Verdict.FAIL: "red",
    Verdict.ERROR: "magenta",
}


def make_console(file: TextIO | None = None) -> Console:
    """With markup off, no string from a file can be taken for rich's own."""
    console = Console(
        file=file, markup=False, highlight=False, emoji=False, color_system=None if file else "auto"
    )
    console.width = MAX_WIDTH if file else min(console.width, MAX_WIDTH)
    return console


def badge(verdict: Verdict) -> Text:
    return Text.assemble((verdict.upper(), f"bold {COLORS[verdict]}"))


def quoted(text: str) -> str:
    return f'"{visible(text)}"'


def table(*headers: str, lines: bool = False) -> Table:
    made = Table(
        box=box.HORIZONTALS if lines else box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        show_lines=lines,
    )
    for header in headers:
        made.add_column(header, overflow="fold")
    return made


def labelled(rows: Iterable[tuple[str, RenderableType]]) -> Table:
    """Labels on the left, and their values wrapped beside them."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


def heading(console: Console, title: str) -> None:
    console.print()
    console.print(title, style="bold")
