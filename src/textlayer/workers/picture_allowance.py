"""Bounds the pictures of one run, so that its report stays small and quick to make."""

from dataclasses import replace

from textlayer.config.settings import Settings
from textlayer.model.examples import ILLUSTRATED_FILES, failed_pages, first_examples
from textlayer.model.report import Report


class PictureAllowance:
    def __init__(self, settings: Settings) -> None:
        self._files = ILLUSTRATED_FILES
        self._pages = settings.pictured_pages

    def narrowed(self, settings: Settings) -> Settings:
        """For the files still to begin, so that they draw little that would be dropped."""
        if not settings.examples:
            return settings
        return replace(settings, examples=self._files > 0, pictured_pages=self._pages)

    def spend(self, report: Report) -> Report:
        """The report with as many of its pictures as are left."""
        if not (report.examples or report.members):
            return report
        kept = first_examples(report.examples, self._pages) if self._files else ()
        self._files -= bool(kept)
        self._pages = max(0, self._pages - len(failed_pages(kept)))
        return replace(report, examples=kept, members=tuple(map(self.spend, report.members)))
