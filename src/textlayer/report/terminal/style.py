"""The look that the terminal reports share. Colour only repeats what the words say."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TextIO

from rich import box
from rich.console import (
    Console,
    ConsoleOptions,
    ConsoleRenderable,
    Group,
    RenderableType,
    RenderHook,
    RenderResult,
)
from rich.padding import Padding
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from textlayer.model.findings import Finding, Verdict
from textlayer.report.escaping import visible
from textlayer.report.samples import marked_parts

MAX_WIDTH = 110  # longer lines of prose are hard to read
BRACKETED = 0.3  # where more of a sample is wrong, brackets would only clutter it

_COLORS = {
    Verdict.PASS: "green",
    Verdict.WARN: "yellow",
    Verdict.FAIL: "red",
    Verdict.ERROR: "magenta",
}


def make_console(color: bool | None = None, file: TextIO | None = None) -> Console:
    """With markup off, no string from a file can be taken for rich's own."""
    console = Console(
        file=file,
        markup=False,
        highlight=False,
        emoji=False,
        color_system=None if file or color is False else "standard" if color else "auto",
        no_color=False if color else None,
    )
    console.width = MAX_WIDTH if file else min(console.width, MAX_WIDTH)
    console.push_render_hook(_Trimming())
    return console


class _Trimming(RenderHook):
    def process_renderables(self, renderables: list[ConsoleRenderable]) -> list[ConsoleRenderable]:
        return [_Trimmed(renderable) for renderable in renderables]


@dataclass
class _Trimmed:
    """Without the spaces that rich pads lines with, which would end up in logs and tickets."""

    renderable: RenderableType

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in Segment.split_lines(console.render(self.renderable, options)):
            while line and not line[-1].text.strip(" "):
                line.pop()
            if line:
                line[-1] = Segment(line[-1].text.rstrip(" "), line[-1].style)
            yield from (*line, Segment.line())


def badge(verdict: Verdict, word: str | None = None) -> Text:
    return Text.assemble((word or verdict.upper(), f"bold {_COLORS[verdict]}"))


def quoted(text: str) -> str:
    return f'"{visible(text)}"'


def readings(finding: Finding) -> Iterator[tuple[str, Text]]:
    """What the page says, with the fault marked, and what it shows."""
    if finding.sample is not None:
        says = Text('"')
        few = sum(stop - start for start, stop in finding.marks) <= BRACKETED * len(finding.sample)
        for part, is_marked in marked_parts(finding.sample, finding.marks):
            shown = f"[{visible(part)}]" if is_marked and few else visible(part)
            says.append(shown, "underline" if is_marked else "")
        yield "says", says.append('"')
    if finding.shows is not None:
        yield "shows", Text(quoted(finding.shows))


def table(*headers: str) -> Table:
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        made.add_column(header, overflow="fold")
    return made


def labelled(rows: Iterable[tuple[str, RenderableType]]) -> Table:
    """Labels on the left, and their values wrapped beside them."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, value in rows:
        grid.add_row(label, value)
    return grid


def indented(renderable: RenderableType) -> Padding:
    return Padding.indent(renderable, 2)


def heading(title: str) -> Group:
    return Group("", Text(title, style="bold"))
