"""A MuPDF device that passes on everything but some of the text."""

from collections.abc import Set
from typing import Any

from pymupdf import _mupdf, mupdf

from textlayer.pdf.native import DEVICE_BYTES, span_items

_OWN_CALLS = ("close_device", "drop_device")
_PASSED_ON = [
    call
    for name in vars(mupdf.FzDevice2)
    if (call := name.removeprefix("use_virtual_")) != name and call not in _OWN_CALLS
]


class OmittingDevice(mupdf.FzDevice2):  # type: ignore[misc]
    """Leaves out any text with one of these spans, as the recorder copied them.

    Text drawn again on the same spot goes too, so a copy under its visible twin counts as seen.
    """

    def __init__(self, target: Any, spans: Set[bytes]) -> None:
        super().__init__()
        self._target, self._spans = target.m_internal, spans
        # Borrowing MuPDF's own forwarders keeps paths and images out of Python.
        self._forwarders = mupdf.FzDevice(
            mupdf.ll_fz_new_passthrough_device_of_size(self._target, DEVICE_BYTES)
        )
        for call in _PASSED_ON:
            setattr(self.m_internal, call, getattr(self._forwarders.m_internal, call))
        self.m_internal.passthrough = self._target
        self.use_virtual_fill_text()
        self.use_virtual_stroke_text()

    def fill_text(self, _: Any, text: Any, *style: Any) -> None:
        if self._spans.isdisjoint(span_items(text)):
            _mupdf.ll_fz_fill_text(self._target, text, *style)

    def stroke_text(self, _: Any, text: Any, *style: Any) -> None:
        if self._spans.isdisjoint(span_items(text)):
            _mupdf.ll_fz_stroke_text(self._target, text, *style)

    def close(self) -> None:
        """Closes the target as well."""
        mupdf.fz_close_device(self)
        mupdf.fz_close_device(self._forwarders)
