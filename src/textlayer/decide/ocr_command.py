"""The OCRmyPDF command for a file's pages that need OCR. docs/hidden-text.md compares its modes."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from textlayer.config.settings import Settings
from textlayer.model.findings import Action
from textlayer.model.page_ranges import format_pages
from textlayer.model.report import PageReport, Report

STAND_IN = "input.pdf"  # for what has no name that a shell could be given, such as stdin
_PICTURES_AND_OUTLINES = {"scanned-text", "outlined-text"}
_OCR_LAYERS = {"ocr-layer", "bad-ocr-layer"}
_EXPANDED_ON_WINDOWS = set('%!$`"“”„')  # even between quotes, by cmd or by PowerShell


def with_ocr_command(report: Report, settings: Settings) -> Report:
    """Goes by the pages' actions, so the policy must have been applied."""
    members = tuple(with_ocr_command(member, settings) for member in report.members)
    pages = [page for page in report.pages if page.action is Action.OCR]
    command = _command(report, pages, settings) if pages else None
    return replace(report, ocr_command=command, members=members)


def _command(report: Report, pages: Sequence[PageReport], settings: Settings) -> str:
    options = ["ocrmypdf", _mode(report, pages)]
    if len(pages) < report.page_count:
        options += ("--pages", _quoted(format_pages(page.number for page in pages)))
    if settings.lang:
        options += ("-l", "+".join(language.tesseract for language in settings.lang))
    # The default output is PDF/A, whose conversion rewrites the sound pages too.
    options += ("--rotate-pages", "--output-type", "pdf")

    name = _usable_name(report.path)
    stem = name[:-4] if name.lower().endswith(".pdf") else name
    source, target = _quoted(name), _quoted(f"{stem}.ocr.pdf")
    if not (report.inventory and report.inventory.encryption):
        return " ".join([*options, source, target])
    # OCRmyPDF refuses any encrypted file, even one that opens without a password.
    password = " --password=PASSWORD" if settings.password else ""
    unlocked = _quoted(f"{stem}.decrypted.pdf")
    return " ".join(
        [f"qpdf --decrypt{password}", source, unlocked, "&&", *options, unlocked, target]
    )


def _mode(report: Report, pages: Sequence[PageReport]) -> str:
    """The lightest mode that mends all of the pages."""
    findings = [finding for page in pages for finding in page.findings]
    causes = {finding.rule for finding in findings if finding.action is Action.OCR}
    # Only a new picture of the page is rid of wrong text, and of every kind of old layer.
    if causes - _PICTURES_AND_OUTLINES or _OCR_LAYERS & {finding.rule for finding in findings}:
        return "--force-ocr"
    # OCRmyPDF skips a page that draws any text at all, be it a space.
    with_text = {number for font in report.fonts for number in font.pages}
    if with_text.isdisjoint(page.number for page in pages):
        return "--skip-text"
    # --redo-ocr keeps the live text beside a picture, but refuses a file that has a form.
    has_form = report.inventory and report.inventory.form_fields
    return "--force-ocr" if has_form or report.partial else "--redo-ocr"


def _usable_name(path: str) -> str:
    unsafe = os.name == "nt" and not _EXPANDED_ON_WINDOWS.isdisjoint(path)
    if unsafe or not (path.isprintable() and os.path.isfile(path)):  # noqa: PTH113 (never raises)
        return STAND_IN
    # Both programs would take these for an option, or for a file of options.
    return f".{os.sep}{Path(path)}" if path.startswith(("-", "@")) else path


def _quoted(argument: str) -> str:
    return f'"{argument}"' if os.name == "nt" else shlex.quote(argument)
