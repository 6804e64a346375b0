"""Adds the results of a file's pages up into its report."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from textlayer.config.settings import Settings
from textlayer.decide.preflight import preflight
from textlayer.decide.verdicts import verdict_of
from textlayer.evidence.density import measure_density
from textlayer.measure.examples import first_examples
from textlayer.measure.font_use import font_table
from textlayer.measure.page import PageResult
from textlayer.model.document import Catalog, Document
from textlayer.model.findings import Verdict
from textlayer.model.page_ranges import named_pages
from textlayer.model.report import Contents, Inventory, Report
from textlayer.rules import all_rules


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
    report = Report(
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
        examples=first_examples(example for result in results for example in result.examples),
    )
    if settings.preflight:
        measured = {result.report.number: result.volume for result in results if result.volume}
        report = replace(report, preflight=preflight(report, measured, catalog.labels))
    return report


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
    return f"{named_pages([page.number for page in unchecked])}: {unchecked[0].error}"
