"""Draws one page large, and marks its faults in the text that copying gives."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from textlayer.config.settings import Settings
from textlayer.decide.quoting import boxes_to_blank, may_quote
from textlayer.evidence.extracted import extracted_text
from textlayer.measure.marked_text import marked_lines
from textlayer.measure.page import raw_findings
from textlayer.model.findings import Finding
from textlayer.model.page_view import MAX_CHARACTERS, PageView
from textlayer.pdf.document import open_pdf

PICTURE_PIXELS = (1600, 2200)  # small print stays sharp on half of a dense screen


@np.errstate(all="ignore")  # as in `measure_page`
def view_page(
    content: Path | bytes, settings: Settings, number: int, faults: Sequence[Sequence[Finding]]
) -> PageView:
    with closing(open_pdf(content, settings.password, settings.limits)) as pdf:
        page, _ = pdf.read_page(number)
        whole = (0, 0, page.width, page.height)
        picture = page.source.picture(whole, *PICTURE_PIXELS, boxes_to_blank(page, settings))
        if not may_quote(page, settings):
            return PageView(page.width, page.height, picture, None)
        if faults:  # a report keeps only boxes, so the rules must find the exact glyphs again
            raw_findings(page, settings)
        text = extracted_text(page).rstrip()
        lines = marked_lines(page, text[:MAX_CHARACTERS], faults)
        return PageView(page.width, page.height, picture, lines, len(text) > MAX_CHARACTERS)
