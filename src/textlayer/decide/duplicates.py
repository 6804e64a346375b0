"""Tells which files of a run are byte for byte the same, so that none is quoted for twice."""

from dataclasses import replace

from textlayer.model.report import Report


class Duplicates:
    def __init__(self) -> None:
        self._first_paths: dict[str, str] = {}

    def marked(self, report: Report) -> Report:
        """With `duplicate_of` set in it and its members. Only files with a word count get one."""
        first = None
        if report.preflight and report.sha256:
            first = self._first_paths.get(report.sha256)
            self._first_paths.setdefault(report.sha256, report.path)
        return replace(report, duplicate_of=first, members=tuple(map(self.marked, report.members)))
