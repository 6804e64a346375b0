"""A file that is open in this process, and the PDFs inside it."""

import io
import itertools
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace
from pathlib import Path

from textlayer.config.settings import Settings
from textlayer.inputs.resume_key import file_revision, resume_key, settings_digest
from textlayer.inputs.sources import Input
from textlayer.inputs.urls import Url, download
from textlayer.measure.assembly import assemble
from textlayer.measure.page import PageResult, measure_page, unchecked_page
from textlayer.model.document import Catalog
from textlayer.model.errors import ErrorCode, UnreadableError, explain
from textlayer.model.report import Report, cause_in, error_fields, unchecked
from textlayer.pdf.document import open_pdf


class OpenDocument:
    """A file within the limits. Its pages can be checked in any order, and by several processes."""

    def __init__(
        self, source: Input, settings: Settings, on_progress: Callable[[], None], depth: int = 0
    ) -> None:
        """Long work that is not a page must call `on_progress`, or it is taken for a hang."""
        self._path = source.path
        self._depth = depth
        self._member_pages = itertools.count(1)
        self._settings = settings
        self._on_progress = on_progress
        content, self._revision = source.content, None
        if isinstance(content, Url):
            content, self._revision = download(content, settings.limits, on_progress)
        elif isinstance(content, Path):
            self._revision = file_revision(content)
        if isinstance(content, UnreadableError):
            raise content
        self._content = content
        self._extractors = None
        self._pdf = open_pdf(content, settings.password, settings.limits)
        try:
            self._catalog = self._pdf.catalog()
            self.page_count = self._catalog.page_count
            self.numbers = _chosen_pages(self._catalog, settings)
            if settings.extractor:
                from textlayer.extractors.opened import OpenExtractors

                self._extractors = OpenExtractors(
                    settings.extractor, content, self.page_count, settings, on_progress
                )
        except Exception:
            self.close()
            raise

    def check_page(self, number: int) -> PageResult:
        try:
            return measure_page(*self._pdf.read_page(number), self._settings, self._extractors)
        except Exception as error:
            return unchecked_page(number, explain(error))

    def report(
        self,
        results: Sequence[PageResult],
        around_member: Callable[[int], AbstractContextManager[object]] = nullcontext,
    ) -> Report:
        """Runs once for a file, in one worker, with the file still open.

        Each PDF of a portfolio is checked inside `around_member(index)`, which may refuse it.
        """
        report = assemble(self._path, self._catalog, results, self._settings)
        if self._extractors:
            from textlayer.measure.extraction import with_totals

            report = with_totals(report)
        if self._revision:
            key = resume_key(self._path, self._revision, settings_digest(self._settings))
            report = replace(report, resume_key=key)
        if self._settings.policy.waivers:
            report = replace(report, sha256=_sha256(self._content))
        if not self._catalog.portfolio:
            return report
        members = tuple(
            self._check_member(Input(f"{self._path}!{name}", content), around_member(index))
            for index, (name, content) in enumerate(self._pdf.attached_pdfs())
        )
        if not report.error and (cause := next(filter(None, map(cause_in, members)), None)):
            report = replace(report, **error_fields(cause.at("a PDF inside it")))
        return replace(report, members=members)

    def _check_member(self, member: Input, around: AbstractContextManager[object]) -> Report:
        try:
            if self._depth >= (most := self._settings.limits.nesting):
                problem = f"it is nested over the limit of {most} (--max-nesting)"
                raise UnreadableError(problem, ErrorCode.OVER_LIMIT)
            settings = replace(self._settings, pages=None, examples=False)
            with (
                around,
                closing(
                    OpenDocument(member, settings, self._on_progress, self._depth + 1)
                ) as inner,
            ):
                # One count for all depths: a small file can hold portfolios by the million.
                inner._member_pages = self._member_pages
                results = []
                for number in inner.numbers:
                    _require_within(next(self._member_pages), settings.limits.pages)
                    self._on_progress()
                    results.append(inner.check_page(number))
                return inner.report(results)
        except Exception as error:
            return unchecked(member.path, explain(error))

    def close(self) -> None:
        if self._extractors:
            self._extractors.close()
        self._pdf.close()


def _sha256(content: Path | bytes) -> str:
    import hashlib

    with io.BytesIO(content) if isinstance(content, bytes) else content.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _chosen_pages(catalog: Catalog, settings: Settings) -> Sequence[int]:
    count = catalog.page_count
    numbers = settings.pages.within(count) if settings.pages else range(1, count + 1)
    _require_within(len(numbers), settings.limits.pages)
    return numbers


def _require_within(pages: int, most: int) -> None:
    if pages > most:
        problem = f"{pages:,} pages are over the limit of {most:,} (--max-pages)"
        raise UnreadableError(problem, ErrorCode.OVER_LIMIT)
