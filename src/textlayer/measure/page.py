"""From a page's facts to its measurements and raw findings."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from textlayer.config.settings import Settings
from textlayer.decide.quoting import may_quote, unquoted
from textlayer.decide.superseding import split_superseded
from textlayer.evidence.printable import printable_ratio
from textlayer.evidence.shapes.page_shapes import page_shapes
from textlayer.evidence.text import character_count, page_text, paragraph_count, words
from textlayer.measure.examples import take_examples
from textlayer.measure.font_use import FontUse, font_uses
from textlayer.measure.languages import guess_languages
from textlayer.measure.page_volume import PageVolume, measure_volume
from textlayer.model.errors import Cause
from textlayer.model.examples import Example
from textlayer.model.findings import Finding
from textlayer.model.glyphs import REPLACEMENT
from textlayer.model.page import Page
from textlayer.model.report import Contents, PageReport, State, error_fields
from textlayer.rules import all_rules

if TYPE_CHECKING:
    from textlayer.extractors.opened import OpenExtractors


@dataclass(frozen=True)
class PageResult:
    """All that is kept of a page. It depends on no other page, and can be pickled."""

    report: PageReport
    contents: Contents
    fonts: tuple[FontUse, ...] = ()
    volume: PageVolume | None = None
    examples: tuple[Example, ...] = ()


@np.errstate(all="ignore")  # text of size 0, or a damaged matrix, must not print warnings
def measure_page(
    page: Page, extras: Contents, settings: Settings, extractors: "OpenExtractors | None" = None
) -> PageResult:
    findings = raw_findings(page, settings)
    characters = character_count(page)
    report = PageReport(
        number=page.number,
        state=_state(page),
        characters=characters,
        image_refs=len(page.images),
        printable_ratio=printable_ratio(page),
        paragraphs=paragraph_count(page),
        findings=findings,
        verified_share=page_shapes(page).verified_share,
        languages=guess_languages(page, findings),
        costly_checks=tuple(page.source.costly_checks),
    )
    if extractors:
        from textlayer.measure.extraction import with_extractors

        report = with_extractors(report, page, extractors, settings)
    if not may_quote(page, settings):
        report = replace(report, findings=tuple(map(unquoted, report.findings)))
    if settings.keep_text:
        from textlayer.measure.kept_text import with_text

        report = with_text(report, page, settings)
    contents = replace(
        extras,
        characters=characters,
        invisible_characters=_invisible_glyphs(page),
        images=len(page.images),
        pages_with_drawings=int(page.path_count > 0),
    )
    volume = measure_volume(page, findings) if settings.preflight else None
    examples: tuple[Example, ...] = ()
    if settings.examples:  # a finding that another explains is not worth a render
        examples = take_examples(page, split_superseded(report.findings)[0], settings)
    return PageResult(report, contents, font_uses(page), volume, examples)


def raw_findings(page: Page, settings: Settings) -> tuple[Finding, ...]:
    return tuple(
        finding
        for rule in all_rules().values()
        if rule.check_page
        for finding in rule.check_page(page, settings)
    )


def unchecked_page(number: int, cause: Cause) -> PageResult:
    return PageResult(PageReport(number, State.EMPTY, **error_fields(cause)), Contents())


def _state(page: Page) -> State:
    if not character_count(page):
        return State.IMAGE_WITHOUT_TEXT if page.images else State.EMPTY
    if printable_ratio(page) < 1 and REPLACEMENT in page_text(page):
        return State.REPLACEMENT_CHARACTERS
    return State.TEXT_PRESENT


def _invisible_glyphs(page: Page) -> int:
    invisible = ~page.runs.painted
    if not invisible.any():
        return 0
    return int(np.count_nonzero(invisible[page.placements.run] & words(page).inked))
