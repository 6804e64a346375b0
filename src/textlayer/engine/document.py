"""From one document to one report, in this process."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import fields, replace
from typing import Any

from textlayer.config.settings import Settings
from textlayer.engine.font_use import font_table
from textlayer.engine.inputs import Input
from textlayer.engine.page import PageResult, judge_page, unchecked_page
from textlayer.engine.verdicts import verdict_of
from textlayer.evidence.density import measure_density
from textlayer.model.document import Catalog, Document
from textlayer.model.errors import UnreadableError
from textlayer.model.findings import Verdict
from textlayer.model.page_ranges import format_pages
from textlayer.model.report import Contents, Inventory, Report
from textlayer.pdf.document import OpenPdf, open_pdf
from textlayer.rules import all_rules


def check_document(source: Input, settings: Settings, on_page: Callable[[], None]) -> Report:
    try:
        if isinstance(source.content, UnreadableError):
            raise source.content
        with closing(open_pdf(source.content, settings.password)) as pdf:
            catalog = pdf.catalog()
            results = []
            for number in chosen_pages(catalog, settings):
                results.append(check_page(pdf, number, settings))
                on_page()
        return assemble(source.path, catalog, results, settings)
    except Exception as error:
        return Report(source.path, Verdict.ERROR, _cause(error))


def chosen_pages(catalog: Catalog, settings: Settings) -> Sequence[int]:
    if settings.pages:
        return settings.pages.within(catalog.page_count)
    return range(1, catalog.page_count + 1)


def check_page(pdf: OpenPdf, number: int, settings: Settings) -> PageResult:
    try:
        return judge_page(*pdf.read_page(number), settings)
    except Exception as error:
        return unchecked_page(number, _cause(error))


def assemble(
    path: str, catalog: Catalog, results: Sequence[PageResult], settings: Settings
) -> Report:
    pages = tuple(result.report for result in results)
    fonts = font_table((use for result in results for use in result.fonts), pages)
    density = measure_density(pages, settings.thresholds.min_mean_characters)
    document = Document(catalog, pages, fonts, density)
    findings = tuple(
        finding
        for rule in all_rules().values()
        if rule.check_document
        for finding in rule.check_document(document, settings)
    )
    return Report(
        path=path,
        verdict=Verdict.worst([verdict_of(findings), *(page.verdict for page in pages)]),
        error=_page_errors(results),
        findings=findings,
        page_count=catalog.page_count,
        partial=len(pages) < catalog.page_count,
        pages=pages,
        fonts=fonts,
        density=density,
        inventory=_total(catalog.inventory, [result.contents for result in results]),
    )


def _total(inventory: Inventory, pages: list[Contents]) -> Inventory:
    parts = [inventory, *pages]
    sums: dict[str, Any] = {
        f.name: sum(getattr(part, f.name) for part in parts) for f in fields(Contents)
    }
    return replace(inventory, **sums)


def _page_errors(results: Sequence[PageResult]) -> str | None:
    unchecked = [result.report for result in results if result.report.error]
    if not unchecked:
        return None
    numbers = format_pages((page.number for page in unchecked), ", ", most=8)
    return f"{'page' if len(unchecked) == 1 else 'pages'} {numbers}: {unchecked[0].error}"


def _cause(error: Exception) -> str:
    if isinstance(error, UnreadableError):
        return str(error)
    return f"internal error in textlayer ({type(error).__name__}: {error})"
