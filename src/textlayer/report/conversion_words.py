"""What the reports for people say of a converter's output."""

from collections.abc import Iterator

from textlayer.model.conversion_report import ConversionReport
from textlayer.model.page_ranges import listed_pages
from textlayer.model.wording import counted, percent


def conversion_rows(conversion: ConversionReport) -> Iterator[tuple[str, str]]:
    if conversion.output:
        yield "File", conversion.output
    if conversion.encoding:
        yield "Encoding", conversion.encoding
    paragraphs = counted(conversion.paragraphs, "paragraph")
    yield "Yield", f"{counted(conversion.characters, 'character')}, {paragraphs}"
    if conversion.coverage is not None:
        yield "Coverage", f"{percent(conversion.coverage)} of the PDF's trusted text"
    if conversion.dropped_pages:
        yield "Dropped pages", listed_pages(conversion.dropped_pages)
