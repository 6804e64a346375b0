"""The numbers that a file tells viewers to show for its pages."""

from typing import Any

from pymupdf import mupdf

from textlayer.model.preflight import LabelRange
from textlayer.pdf import objects
from textlayer.pdf.objects import PdfObject

_STYLES = ("D", "R", "r", "A", "a")


def page_labels(document: Any) -> tuple[LabelRange, ...]:
    page_count = mupdf.pdf_count_pages(document)
    tree = objects.get(mupdf.pdf_trailer(document), "Root/PageLabels")
    entries = {mupdf.pdf_to_int(key): entry for key, entry in objects.tree_entries(tree, "Nums")}
    starts = sorted(index for index in entries if 0 <= index < page_count)
    return tuple(
        _label_range(entries[start], start + 1, stop)
        for start, stop in zip(starts, [*starts[1:], page_count], strict=False)
    )


def _label_range(entry: PdfObject, first_page: int, last_page: int) -> LabelRange:
    style = objects.name(entry, "S")
    start = max(1, mupdf.pdf_to_int(objects.get(entry, "St")))
    prefix = objects.text(entry, "P")
    return LabelRange(first_page, last_page, prefix, style if style in _STYLES else "", start)
