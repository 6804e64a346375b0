"""A PDF that is open in this process."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from textlayer.config.settings import Settings
from textlayer.measure.assembly import assemble
from textlayer.measure.loading import Loaded, identified
from textlayer.measure.page import PageResult, measure_page, unchecked_page
from textlayer.model.document import Catalog
from textlayer.model.errors import cause_of
from textlayer.model.members import Container
from textlayer.model.report import Report
from textlayer.pdf.document import open_pdf


class OpenDocument:
    """A file within the limits. Its pages can be checked in any order, and by several processes."""

    def __init__(self, file: Loaded, settings: Settings, on_progress: Callable[[], None]) -> None:
        """Long work that is not a page must call `on_progress`, or it is taken for a hang."""
        self._file = file
        self._settings = settings
        self._extractors = None
        self._pdf = open_pdf(file.content, settings.password, settings.limits)
        try:
            self._catalog = self._pdf.catalog()
            self.page_count = self._catalog.page_count
            self.is_portfolio = self._catalog.portfolio
            self.numbers = _chosen_pages(self._catalog, settings)
            if settings.extractor:
                from textlayer.extractors.opened import OpenExtractors

                self._extractors = OpenExtractors(
                    settings.extractor, file.content, self.page_count, settings, on_progress
                )
        except Exception:
            self.close()
            raise

    def check_page(self, number: int) -> PageResult:
        try:
            return measure_page(*self._pdf.read_page(number), self._settings, self._extractors)
        except Exception as error:
            return unchecked_page(number, cause_of(error))

    def report(self, results: Sequence[PageResult]) -> Report:
        """Runs once for a file, in one worker, with the file still open."""
        report = assemble(self._file.path, self._catalog, results, self._settings)
        if self._extractors:
            from textlayer.measure.extraction import with_totals

            report = with_totals(report)
        if self.is_portfolio:
            report = replace(report, container=Container.PORTFOLIO)
        return identified(report, self._file, self._settings)

    def close(self) -> None:
        if self._extractors:
            self._extractors.close()
        self._pdf.close()


def _chosen_pages(catalog: Catalog, settings: Settings) -> Sequence[int]:
    count = catalog.page_count
    numbers = settings.pages.within(count) if settings.pages else range(1, count + 1)
    if refusal := settings.limits.refusal_of_pages(len(numbers)):
        raise refusal
    return numbers
