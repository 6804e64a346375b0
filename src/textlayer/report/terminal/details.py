"""What `-v` adds for one file: every page, the density figures and the inventory."""

from collections.abc import Iterator
from dataclasses import asdict

from rich.console import Console

from textlayer.model.findings import Finding
from textlayer.model.report import Density, Inventory, PageReport, Report
from textlayer.model.wording import counted, percent
from textlayer.report.escaping import visible
from textlayer.report.terminal.fonts import print_fonts
from textlayer.report.terminal.style import badge, heading, labelled, quoted

_INVENTORY_LABELS = {"form_xobjects": "Form XObjects", "scripts": "JavaScript (not run)"}


def print_details(console: Console, report: Report) -> None:
    if report.pages:
        console.print(heading("Every page"))
    for page in report.pages:
        console.print(f"Page {page.number}", badge(page.verdict), _figures(page))
        if rows := list(_page_rows(page)):
            console.print(labelled(rows))
    if report.findings:
        console.print(heading("Whole file"))
        console.print(labelled(map(_finding_row, report.findings)))
    if report.fonts:
        console.print(heading("Fonts"))
        print_fonts(console, report)
    if report.density:
        console.print(heading("Density"))
        console.print(labelled(_density_rows(report.density)))
    if report.inventory:
        console.print(heading("Inventory"))
        console.print(labelled(_inventory_rows(report.inventory)))


def _figures(page: PageReport) -> str:
    return (
        f"{page.action}: {page.state}, {page.characters:,} chars, "
        f"{counted(page.image_refs, 'image')}, printable {page.printable_ratio:.2f}, "
        f"{percent(page.verified_share)} verified by shape"
    )


def _page_rows(page: PageReport) -> Iterator[tuple[str, str]]:
    yield from map(_finding_row, page.findings)
    yield from (("  accepted", _finding_row(finding)[1]) for finding in page.accepted)
    yield from (("  rendered", why) for why in page.costly_checks)
    if page.error:
        yield "  not checked", visible(page.error)


def _finding_row(finding: Finding) -> tuple[str, str]:
    parts = [f"[{finding.rule}]", finding.message]
    if finding.font:
        parts.append(f"Font: {visible(finding.font)}.")
    if finding.sample:
        parts.append(f"It says {quoted(finding.sample)}.")
    if finding.value is not None and finding.threshold is not None:
        parts.append(f"Value {finding.value:g}, threshold {finding.threshold:g}.")
    return f"  {finding.severity}", " ".join(parts)


def _density_rows(density: Density) -> Iterator[tuple[str, str]]:
    yield "Mean characters a page", f"{density.mean_characters:,} (floor {density.floor:g})"
    yield "Median characters a page", f"{density.median_characters:,}"
    yield "Pages with text", percent(density.non_empty_share)
    yield "Longest low-density run", counted(density.longest_low_run, "page")
    yield "Paragraphs", f"{density.paragraphs:,} (at least {density.expected_paragraphs} expected)"


def _inventory_rows(inventory: Inventory) -> Iterator[tuple[str, str]]:
    for name, value in asdict(inventory).items():
        if isinstance(value, bool):
            shown = "yes" if value else "no"
        elif isinstance(value, int):
            shown = f"{value:,}"
        else:
            shown = visible(", ".join(value) if isinstance(value, tuple) else value or "") or "none"
        yield _INVENTORY_LABELS.get(name, name.replace("_", " ").capitalize()), shown
