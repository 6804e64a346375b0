"""Gathers the lines of a jsonl output in `FILE.partial`, from where a later run can take them up.

That file is only ever added to, so no run loses what an earlier one found. Once a run is complete,
its lines are copied from there to the output, in the order of the inputs.
"""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any, BinaryIO, NamedTuple, cast

from textlayer.cli.output_file import copy_permissions, whole_file, writing
from textlayer.config.settings import Settings
from textlayer.inputs.resume_key import file_key, file_revision, resume_key, settings_digest
from textlayer.inputs.sources import Input, find_inputs
from textlayer.inputs.urls import Url, url_revision
from textlayer.model.errors import UnreadableError, UsageError
from textlayer.model.findings import Verdict
from textlayer.model.report import Report

_OPENING = b'{"schema":'


class _Earlier(NamedTuple):
    path: str
    offset: int


class Journal:
    def __init__(self, output: Path, settings: Settings) -> None:
        self._output = output
        self._path = Path(f"{os.path.realpath(output)}.partial")
        self._settings = settings
        self._settings_digest = settings_digest(settings)
        self._earlier: dict[str, _Earlier] = {}
        self._earlier_paths: dict[str, None] = {}
        self._kept: dict[int, int] = {}
        """From an input's place in the run to its earlier line's offset."""
        self._written: list[int] = []
        self._file: BinaryIO

    def take_up(self, inputs: Iterable[Input]) -> Iterator[Input]:
        """The inputs for which there is no line that still holds."""
        with writing(self._output):
            # A run that finished, or that wrote to stdout, left its lines under the output's name.
            source = self._path if self._path.exists() else self._output
            if source.is_file():
                for key, line in _earlier_lines(source):
                    self._earlier_paths[line.path] = None
                    if key:
                        self._earlier[key] = line
                if source is self._output:
                    shutil.copy(source, self._path)
        return self._unreported(inputs)

    def _unreported(self, inputs: Iterable[Input]) -> Iterator[Input]:
        known_paths = {line.path for line in self._earlier.values()}
        for place, source in enumerate(inputs):
            self._earlier_paths.pop(source.path, None)
            if source.path in known_paths and (line := self._earlier.get(self._key(source))):
                self._kept[place] = line.offset
            else:
                yield source
        # Files that only the earlier run named count too, or their results would be lost.
        stale = (
            path
            for path in self._earlier_paths
            if os.path.isfile(path)  # noqa: PTH113 (never raises)
            and self._key(Input(path, Path(path))) not in self._earlier
        )
        yield from find_inputs(stale, self._settings, force_exclude=True)

    def _key(self, source: Input) -> str:
        revision = None
        if isinstance(source.content, Path):
            revision = file_revision(source.content)
        elif isinstance(source.content, Url):
            with suppress(UnreadableError):  # the check will report it
                revision = url_revision(source.content, self._settings.limits)
        return resume_key(file_key(source.path, revision), self._settings_digest) or ""

    def kept_reports(self) -> Iterator[Report]:
        """Once the inputs are all read."""
        for offset in (*self._others(), *self._kept.values()):
            yield _parsed(self._line_at(offset))

    def _others(self) -> list[int]:
        """Lines that still hold, on files that this run does not name."""
        used = set(self._kept.values())
        return [
            line.offset
            for key, line in self._earlier.items()
            if line.offset not in used and key == self._key(Input(line.path, Path(line.path)))
        ]

    def write(self, line: bytes) -> None:
        self._file.write(line)
        self._file.flush()
        self._written.append(self._file.tell() - len(line))

    @contextmanager
    def gathering(self) -> Iterator[None]:
        with writing(self._output):
            self._file = open(self._path, "a+b", opener=_not_through_a_link)  # noqa: SIM115
        try:
            with whole_file(self._output) as output:
                with writing(self._output):
                    found_lines = self._begin()
                yield
                with writing(self._output):
                    output.writelines(map(self._line_at, self._offsets_in_order()))
            # A run that checked nothing, as after a slip in a path, does not cost the earlier one.
            spent = not found_lines or self._kept or any(map(self._was_checked, self._written))
        except BaseException:
            spent = not os.fstat(self._file.fileno()).st_size
            raise
        finally:
            with suppress(OSError):
                self._file.close()
            with suppress(OSError):
                if spent:
                    self._path.unlink()

    def _begin(self) -> bool:
        """Returns whether an earlier run has left something."""
        if not (first := self._line_at(0)):
            copy_permissions(self._output, self._path)
            return False
        if not _opens_a_report(first):
            raise UsageError(f"--output would overwrite {self._path}, which is no jsonl report")
        self._file.seek(-1, os.SEEK_END)
        if self._file.read() != b"\n":
            self._file.write(b"\n")
            self._file.flush()
        return True

    def _offsets_in_order(self) -> Iterator[int]:
        yield from self._others()
        written = iter(self._written)
        for place in range(len(self._kept) + len(self._written)):
            yield self._kept[place] if place in self._kept else next(written)

    def _was_checked(self, offset: int) -> bool:
        return _parsed(self._line_at(offset)).verdict is not Verdict.ERROR

    def _line_at(self, offset: int) -> bytes:
        self._file.seek(offset)
        return self._file.readline()


def _not_through_a_link(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0), 0o666)


def _earlier_lines(source: Path) -> Iterator[tuple[str | None, _Earlier]]:
    """Each whole line, with its key. An error has none, since its cause may have passed."""
    offset = 0
    with source.open("rb") as file:
        for number, line in enumerate(file, 1):
            if not _opens_a_report(line):
                raise UsageError(
                    f"cannot resume: line {number:,} of {source} is not a jsonl report "
                    "from textlayer"
                )
            with suppress(ValueError, AttributeError):
                report = _parsed(line)
                key = getattr(report, "resume_key", None)
                yield (
                    None if report.verdict is Verdict.ERROR else key,
                    _Earlier(report.path, offset),
                )
            offset += len(line)


def _opens_a_report(line: bytes) -> bool:
    return _OPENING.startswith(line.rstrip(b"\0\r\n")[: len(_OPENING)])  # a power cut leaves zeros


def _parsed(line: bytes) -> Report:
    """It has the attributes of a report, which is all that a summary needs."""
    return cast(Report, json.loads(line, object_hook=_with_attributes))


def _with_attributes(fields: dict[str, Any]) -> SimpleNamespace:
    if "schema" in fields:
        fields["verdict"] = Verdict(fields.get("verdict", ""))
    return SimpleNamespace(**fields)
