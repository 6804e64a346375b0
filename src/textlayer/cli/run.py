"""Takes a command's reports to the screen or a file, and ends with the exit code."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, NoReturn

import typer

from textlayer.cli.output_file import refuse_to_overwrite, whole_file
from textlayer.cli.progress import Progress
from textlayer.config.settings import Settings
from textlayer.engine.verdicts import EXIT_CODES
from textlayer.model.findings import Verdict
from textlayer.model.report import Report
from textlayer.report.formats import TEXT, Format, RunFacts


@dataclass
class Run:
    """What the shared options come to."""

    facts: RunFacts
    format: Format
    output: Path | None
    progress: Progress = field(default_factory=Progress)
    _worst: Verdict = Verdict.PASS

    @property
    def settings(self) -> Settings:
        return self.facts.settings

    def protect(self, source: str | Path) -> None:
        """Stops `--output` from replacing a file that is read. Reports' own paths are seen to."""
        if self.output:
            refuse_to_overwrite(self.output, source)

    def publish(self, reports: Iterable[Report]) -> NoReturn:
        reports = self._noted(reports)
        if self.output:
            with whole_file(self.output) as file:
                self._write(self._shown(reports), file)
        elif self.format is TEXT:
            for _ in self._shown(reports):
                pass
        else:
            self._write(reports, sys.stdout.buffer)
        raise typer.Exit(EXIT_CODES[self._worst])

    def _noted(self, reports: Iterable[Report]) -> Iterator[Report]:
        for report in reports:
            self.progress.file_done()
            self.protect(report.path)
            self._worst = Verdict.worst([self._worst, report.verdict])
            yield report

    def _shown(self, reports: Iterable[Report]) -> Iterator[Report]:
        from textlayer.report.terminal.check import print_reports
        from textlayer.report.terminal.style import make_console

        return print_reports(make_console(), reports, self.facts)

    def _write(self, reports: Iterable[Report], file: BinaryIO) -> None:
        for piece in self.format.load()(reports, self.facts):
            file.write(piece.encode(errors="backslashreplace"))
            file.flush()
