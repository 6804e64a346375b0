"""From the report on a PDF and a converter's output to the report on the conversion."""

from collections import defaultdict
from dataclasses import fields, replace

from textlayer.comparison.compare import compare_document
from textlayer.comparison.expected import expected_by_page
from textlayer.comparison.faults import as_passed_on, is_beyond_converters, is_hidden_text
from textlayer.comparison.findings import findings_by_page
from textlayer.config.second_opinion import SecondOpinion
from textlayer.config.settings import Settings
from textlayer.conversions.outputs import Output
from textlayer.decide.ocr_command import ocr_command
from textlayer.decide.quoting import unquoted
from textlayer.decide.report import decide
from textlayer.decide.verdicts import needs_ocr
from textlayer.model.conversion import Conversion, PageConversion, PageWithText
from textlayer.model.conversion_report import ConversionReport
from textlayer.model.errors import UnreadableError, cause_of
from textlayer.model.findings import Finding
from textlayer.model.report import PageReport, Report, cause_in, error_fields


def judge_conversion(
    source: Report, output: Output, settings: Settings, server: SecondOpinion | None = None
) -> Report:
    """`source` must have been made with `keep_text`."""
    unjudged = Report(source.path, conversion=ConversionReport(output.path))
    if not source.pages and (cause := cause_in(source)):
        return decide(replace(unjudged, **error_fields(cause)), settings)
    try:
        read = output.read(settings.limits)
        expected = expected_by_page(source.pages)
        conversion = compare_document(expected, read.text if read else "", source.page_count)
        conversion = replace(conversion, exists=read is not None)
    except Exception as error:  # the batch goes on
        return decide(replace(unjudged, **error_fields(cause_of(error))), settings)
    if server and conversion.sample:
        from textlayer.conversions.second_opinion import is_debris

        try:
            conversion = replace(conversion, called_debris=is_debris(conversion.sample, server))
        except UnreadableError as error:
            source = source if source.error else replace(source, **error_fields(error.cause))

    found = _findings(conversion, source, settings)
    report = replace(
        source,
        findings=(
            *filter(is_beyond_converters, source.findings),
            *found[None],
        ),
        pages=tuple(
            _page(page, facts, found[page.number])
            for page, facts in zip(source.pages, conversion.pages, strict=True)
        ),
        fonts=(),
        members=(),
        conversion=_summary(conversion, output, read.encoding if read else None),
        resume_key=None,
    )
    report = decide(report, settings)
    return replace(report, ocr_command=_ocr_command(report, source, settings))


def _findings(
    conversion: Conversion, source: Report, settings: Settings
) -> defaultdict[int | None, list[Finding]]:
    found = findings_by_page(conversion, settings)
    # The output may repeat words that the PDF has blacked out, and nothing says where.
    if not all(page.quotable for page in source.pages if isinstance(page, PageWithText)):
        for findings in found.values():
            findings[:] = map(unquoted, findings)
    return found


def _page(page: PageReport, facts: PageConversion, found: list[Finding]) -> PageReport:
    plain = PageReport(**{field.name: getattr(page, field.name) for field in fields(PageReport)})
    if page.error:
        return plain
    carried = list(filter(is_beyond_converters, page.findings))
    if facts.has_hidden_text:
        carried += map(as_passed_on, filter(is_hidden_text, page.findings))
    return replace(plain, findings=(*found, *carried), coverage=facts.coverage)


def _summary(conversion: Conversion, output: Output, encoding: str | None) -> ConversionReport:
    return ConversionReport(
        output=output.path,
        characters=conversion.characters,
        paragraphs=conversion.paragraphs,
        coverage=conversion.coverage,
        dropped_pages=tuple(p.number for p in conversion.pages if p.dropped and not p.backwards),
        encoding=encoding,
    )


def _ocr_command(report: Report, source: Report, settings: Settings) -> str | None:
    """The pages are those that the output still lacks. The mode depends on the PDF's faults."""
    wanted = {page.number for page in report.pages if needs_ocr(page)}
    pages = tuple(page for page in source.pages if page.number in wanted)
    return ocr_command(source, pages, settings)
