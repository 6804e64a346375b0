"""A MuPDF device that passes every call on to another."""

from typing import Any

from pymupdf import mupdf

from textlayer.pdf.native import DEVICE_BYTES, borrow_calls


class Relay(mupdf.FzDevice2):  # type: ignore[misc]
    """A subclass takes over the calls that it names with `use_virtual_...`."""

    def __init__(self, target: Any) -> None:
        super().__init__()
        self._kept, self._target = target, target.m_internal
        # Borrowing MuPDF's own forwarders keeps the other calls out of Python.
        self._forwarders = mupdf.FzDevice(
            mupdf.ll_fz_new_passthrough_device_of_size(self._target, DEVICE_BYTES)
        )
        borrow_calls(int(self.m_internal.this), int(self._forwarders.m_internal.this))
        self.m_internal.passthrough = self._target

    def close(self) -> None:
        """Closes the target as well."""
        mupdf.fz_close_device(self)
        if isinstance(self._kept, Relay):
            self._kept.close()
        mupdf.fz_close_device(self._forwarders)
