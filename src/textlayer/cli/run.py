"""Takes a command's reports to the screen or a file, and ends with the exit code."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, NoReturn

import typer

from textlayer.cli import output_file, std_streams
from textlayer.cli.browser import show_in_browser, temporary_report
from textlayer.cli.ending import end_when_stdout_closes
from textlayer.cli.progress import Progress
from textlayer.config.settings import Settings
from textlayer.decide.verdicts import EXIT_CODES
from textlayer.inputs.sources import Input
from textlayer.model.errors import UsageError
from textlayer.model.findings import Verdict
from textlayer.model.report import Report
from textlayer.report.formats import JSONL, TEXT, Format, RunFacts

if TYPE_CHECKING:
    from textlayer.cli.baseline import BaselineRun
    from textlayer.cli.resume import Journal


@dataclass
class Run:
    """One run of `check` or `verify`, as their shared options set it up."""

    facts: RunFacts
    format: Format
    output: Path | None
    open_report: bool = False
    progress: Progress = field(default_factory=Progress)
    _baseline: "BaselineRun | None" = None

    def __post_init__(self) -> None:
        if self.output:
            output_file.refuse_protected(self.output)
        elif not self.open_report:
            std_streams.require_stdout()
        if config := self.settings.policy.config:
            self.protect(config)

    @property
    def settings(self) -> Settings:
        return self.facts.settings

    @cached_property
    def _journal(self) -> "Journal | None":
        if not (self.output and self.format is JSONL) or output_file.is_stream(self.output):
            return None
        from textlayer.cli.resume import Journal

        return Journal(self.output, self.settings)

    def change_policy(self, **changes: Any) -> None:
        """For a command's own options, before it reads any input."""
        policy = replace(self.settings.policy, **changes)
        self.facts.settings = replace(self.settings, policy=policy)

    def follow_baseline(self) -> None:
        if not (baseline := self.settings.policy.baseline):
            return
        from textlayer.cli.baseline import BaselineRun

        taken = (os.path.realpath(p) for p in (self.output, self.settings.policy.config) if p)
        if os.path.realpath(baseline.path) in taken:
            raise UsageError(
                f"{baseline.path} cannot be the baseline, and the config or output too"
            )
        self._baseline = BaselineRun(baseline, self.facts.verbose)

    def protect(self, source: str | Path) -> None:
        """Stops `--output` from replacing a file that is read. `publish` protects each input."""
        if self.output:
            output_file.refuse_to_overwrite(self.output, source)

    def count_skipped(self) -> None:
        self.facts.summary.skipped += 1

    def resume(self, inputs: Iterator[Input]) -> Iterator[Input]:
        """The inputs that the output lacks. Those that it has count towards the exit code."""
        if not self._journal:
            raise UsageError("--resume needs --format jsonl and --output FILE")
        return self._journal.take_up(inputs)

    def publish(self, reports: Iterable[Report]) -> NoReturn:
        reports = self._noted(reports)
        if output := self.output or (temporary_report() if self.open_report else None):
            with std_streams.optional_stdout():
                self._to_file(self._shown(reports), output)
            if self.open_report:
                show_in_browser(output)
        else:
            self._to_stdout(reports)
        raise typer.Exit(EXIT_CODES[Verdict.worst(self.facts.summary.verdicts)])

    def _to_file(self, reports: Iterable[Report], output: Path) -> None:
        if self._journal:
            with self._journal.gathering():
                self._write(reports, self._journal.write)
        else:
            with output_file.whole_file(output) as file:
                self._write(reports, partial(_write_now, file))

    def _to_stdout(self, reports: Iterable[Report]) -> None:
        end_when_stdout_closes()
        if self.format is TEXT:
            for _ in self._shown(reports):
                pass
        else:
            self._write(reports, partial(_write_now, sys.stdout.buffer))
            if self.facts.summary.skipped:
                print(f"textlayer: {self.facts.summary.skipped_sentence()}", file=sys.stderr)
            if note := self.facts.summary.baseline_note:
                print(f"textlayer: {note}", file=sys.stderr)

    def _noted(self, reports: Iterable[Report]) -> Iterator[Report]:
        for report in reports:
            self.progress.file_done()
            self.protect(report.path)
            self._add(report)
            yield report
        for report in self._journal.kept_reports() if self._journal else ():
            self._add(report)
        if self._baseline:
            self.facts.summary.baseline_note = self._baseline.finish()

    def _add(self, report: Report) -> None:
        self.facts.summary.add(report)
        if self._baseline:
            self._baseline.add(report)

    def _shown(self, reports: Iterable[Report]) -> Iterator[Report]:
        from textlayer.report.terminal.check import print_reports
        from textlayer.report.terminal.style import make_console

        return print_reports(make_console(self.facts.color), reports, self.facts)

    def _write(self, reports: Iterable[Report], write: Callable[[bytes], None]) -> None:
        for piece in self.format.load()(reports, self.facts):
            with output_file.writing(self.output or "the report"):
                write(piece.encode(errors="backslashreplace"))


def _write_now(file: BinaryIO, content: bytes) -> None:
    file.write(content)
    file.flush()
