"""The last steps for the decided reports of one run, which depend on the reports before them."""

from textlayer.config.settings import Settings
from textlayer.decide.duplicates import Duplicates
from textlayer.model.no_content import without_content
from textlayer.model.report import Report
from textlayer.workers.picture_allowance import PictureAllowance


class Finisher:
    def __init__(self, settings: Settings) -> None:
        self.pictures = PictureAllowance(settings)
        self._settings = settings
        self._duplicates = Duplicates()

    def finished(self, report: Report) -> Report:
        report = self.pictures.spend(report)
        report = without_content(report) if self._settings.no_content else report
        return self._duplicates.marked(report) if self._settings.preflight else report
