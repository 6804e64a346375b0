"""A MuPDF device that passes on everything but some of the text."""

from collections.abc import Set
from typing import Any

from pymupdf import _mupdf

from textlayer.pdf.native import span_items
from textlayer.pdf.relay import Relay


class OmittingDevice(Relay):
    """Leaves out any text with one of these spans, as the recorder copied them.

    Text drawn again on the same spot goes too, so a copy under a visible one counts as seen.
    """

    def __init__(self, target: Any, spans: Set[bytes]) -> None:
        super().__init__(target)
        self._spans = spans
        self.use_virtual_fill_text()
        self.use_virtual_stroke_text()

    def fill_text(self, _: Any, text: Any, *style: Any) -> None:
        if self._spans.isdisjoint(span_items(text)):
            _mupdf.ll_fz_fill_text(self._target, text, *style)

    def stroke_text(self, _: Any, text: Any, *style: Any) -> None:
        if self._spans.isdisjoint(span_items(text)):
            _mupdf.ll_fz_stroke_text(self._target, text, *style)
