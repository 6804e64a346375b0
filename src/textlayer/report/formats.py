"""The table of output formats. A format's module is imported only when it is used."""

import importlib
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import cast

from textlayer.config.settings import Settings
from textlayer.config.values import choice
from textlayer.model.errors import UsageError
from textlayer.model.report import Report
from textlayer.report.names import MOST_NAMES
from textlayer.report.summary import Summary


@dataclass
class RunFacts:
    """What a format may say of the run as a whole."""

    settings: Settings
    verbose: bool = False
    quiet: bool = False
    color: bool | None = None
    """None leaves it to the terminal, NO_COLOR and FORCE_COLOR."""

    @cached_property
    def summary(self) -> Summary:
        """It is final once the last report has been read."""
        return Summary(sys.maxsize if self.verbose else MOST_NAMES)


Writer = Callable[[Iterable[Report], RunFacts], Iterator[str]]
"""Reads each report once, as it arrives, and yields the output in pieces."""


@dataclass(frozen=True)
class Format:
    name: str
    writer: str
    """A module of this package and its `Writer`, as `module:function`."""
    suffixes: tuple[str, ...] = ()
    """An `--output` file with one of these gets this format, unless another is asked for."""
    needs: tuple[str, ...] = ()
    """The settings that it switches on."""
    for_ci: bool = False
    """What such a run prints lands in a log, so it quotes no document unless asked."""

    def load(self) -> Writer:
        module, function = self.writer.split(":")
        return cast(Writer, getattr(importlib.import_module(f"{__package__}.{module}"), function))


TEXT = Format("text", "terminal.check:plain_text", (".txt",))
JSONL = Format("jsonl", "json_output:json_lines", (".jsonl", ".ndjson"))
HTML = Format("html", "html.writer:html_report", (".html", ".htm"), needs=("examples",))
FORMATS = (
    TEXT,
    Format("json", "json_output:json_array", (".json",)),
    JSONL,
    Format("sarif", "ci.sarif:sarif", (".sarif",), for_ci=True),
    Format("junit", "ci.junit:junit", (".xml",), for_ci=True),
    Format("github", "ci.github:github", for_ci=True),
    HTML,
    Format("csv", "csv_output:csv_sheet", (".csv",), needs=("preflight",)),
    Format("note", "note:sender_note"),
)
# Plain text under one of these names would not open.
_OFFICE_SUFFIXES = (".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx", ".ods")


def choose_format(name: str | None, output: Path | None, default: Format = TEXT) -> Format:
    if name is None:
        suffix = output.suffix.lower() if output else None
        if suffix in _OFFICE_SUFFIXES:
            raise UsageError(f"there is no {suffix} report: name the file .csv, .html or .txt")
        return next((format for format in FORMATS if suffix in format.suffixes), default)
    return choice("format", {format.name: format for format in FORMATS}, name)
