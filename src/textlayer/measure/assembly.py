"""Adds the results of a file's pages up into a report of raw findings."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from textlayer.config.settings import Settings
from textlayer.evidence.counting.density import measure_density
from textlayer.measure.font_use import font_table
from textlayer.measure.languages import guess_from_name
from textlayer.measure.page import PageResult
from textlayer.measure.preflight import measure_preflight
from textlayer.model.document import Catalog, Document
from textlayer.model.examples import first_examples
from textlayer.model.page_ranges import named_pages
from textlayer.model.report import Contents, Inventory, Report, cause_in, error_fields
from textlayer.rules import all_rules


def assemble(
    path: str, catalog: Catalog, results: Sequence[PageResult], settings: Settings
) -> Report:
    pages = tuple(result.report for result in results)
    if not any(page.languages or page.characters for page in pages):
        named = guess_from_name(path)
        pages = tuple(replace(page, languages=named) for page in pages)
    fonts = font_table(use for result in results for use in result.fonts)
    density = measure_density(pages, settings.thresholds.min_mean_characters)
    document = Document(catalog, pages, fonts, density)
    findings = tuple(
        finding
        for rule in all_rules().values()
        if rule.check_document
        for finding in rule.check_document(document, settings)
    )
    report = Report(
        path=path,
        findings=findings,
        page_count=catalog.page_count,
        partial=len(pages) < catalog.page_count,
        pages=pages,
        fonts=fonts,
        density=density,
        inventory=_total(catalog.inventory, [result.contents for result in results]),
        examples=first_examples(
            (example for result in results for example in result.examples), settings.pictured_pages
        ),
    )
    if settings.preflight:
        measured = {result.report.number: result.volume for result in results if result.volume}
        report = replace(report, preflight=measure_preflight(catalog, measured))
    if causes := {page.number: cause for page in pages if (cause := cause_in(page))}:
        report = replace(report, **error_fields(causes[min(causes)].at(named_pages(causes))))
    return report


def _total(inventory: Inventory, pages: list[Contents]) -> Inventory:
    parts = [inventory, *pages]
    sums: dict[str, Any] = {
        f.name: sum(getattr(part, f.name) for part in parts) for f in fields(Contents)
    }
    return replace(inventory, **sums)
