"""Takes a command's reports to the screen or a file, and ends with the exit code."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, NoReturn

import typer

from textlayer.cli import output_file
from textlayer.cli.browser import show_in_browser, temporary_report
from textlayer.cli.progress import Progress
from textlayer.config.settings import Settings
from textlayer.decide.verdicts import EXIT_CODES
from textlayer.inputs.sources import Input
from textlayer.model.errors import UsageError
from textlayer.model.findings import Verdict
from textlayer.model.report import Report
from textlayer.report.formats import JSONL, TEXT, Format, RunFacts


@dataclass
class Run:
    """What the shared options come to."""

    facts: RunFacts
    format: Format
    output: Path | None
    open_report: bool = False
    progress: Progress = field(default_factory=Progress)
    _resumed: bool = False

    def __post_init__(self) -> None:
        if self.output:
            output_file.refuse_pdf(self.output)
        if config := self.settings.policy.config:
            self.protect(config)

    @property
    def settings(self) -> Settings:
        return self.facts.settings

    def protect(self, source: str | Path) -> None:
        """Stops `--output` from replacing a file that is read. Reports' own paths are seen to."""
        if self.output:
            output_file.refuse_to_overwrite(self.output, source)

    def count_skipped(self) -> None:
        self.facts.summary.skipped += 1

    def resume(self, inputs: Iterator[Input]) -> Iterator[Input]:
        """The inputs that the output lacks. Those that it has count towards the exit code."""
        from textlayer.cli.resume import earlier_reports, not_yet_reported

        if not self.output or self.format is not JSONL:
            raise UsageError("--resume needs --format jsonl and --output FILE")
        reported: Counter[str] = Counter()
        for report in earlier_reports(self.output, self.settings):
            reported[report.path] += 1
            self.facts.summary.add(report)
        self._resumed = True
        return not_yet_reported(inputs, reported)

    def publish(self, reports: Iterable[Report]) -> NoReturn:
        reports, summary = self._noted(reports), self.facts.summary
        if output := self.output or (temporary_report() if self.open_report else None):
            with output_file.whole_file(output, self.format is JSONL, self._resumed) as file:
                self._write(self._shown(reports), file)
            if self.open_report:
                show_in_browser(output)
        elif self.format is TEXT:
            for _ in self._shown(reports):
                pass
        else:
            self._write(reports, sys.stdout.buffer)
            if summary.skipped:
                print(f"textlayer: {summary.skipped_sentence()}", file=sys.stderr)
        raise typer.Exit(EXIT_CODES[Verdict.worst(summary.verdicts)])

    def _noted(self, reports: Iterable[Report]) -> Iterator[Report]:
        for report in reports:
            self.progress.file_done()
            self.protect(report.path)
            self.facts.summary.add(report)
            yield report

    def _shown(self, reports: Iterable[Report]) -> Iterator[Report]:
        from textlayer.report.terminal.check import print_reports
        from textlayer.report.terminal.style import make_console

        return print_reports(make_console(self.facts.color), reports, self.facts)

    def _write(self, reports: Iterable[Report], file: BinaryIO) -> None:
        for piece in self.format.load()(reports, self.facts):
            with output_file.writing(self.output or "the report"):
                file.write(piece.encode(errors="backslashreplace"))
                file.flush()
