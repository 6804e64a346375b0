"""Opens a PDF, or says clearly why it cannot."""

import mmap
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from pymupdf import mupdf

from textlayer.config.limits import DEFAULT_LIMITS, Limits
from textlayer.model.document import Catalog
from textlayer.model.errors import ErrorCode, UnreadableError, locked
from textlayer.model.page import Page
from textlayer.model.report import Contents
from textlayer.pdf import inventory
from textlayer.pdf.catalog import read_catalog
from textlayer.pdf.file_kind import Content, require_whole_pdf
from textlayer.pdf.fonts import FontTable
from textlayer.pdf.layers import Conditions
from textlayer.pdf.objects import once_per_dictionary
from textlayer.pdf.page import LoadedPage, read_page


class OpenPdf:
    def __init__(self, pdf: Any, held: memoryview | None, limits: Limits) -> None:
        """MuPDF reads `held` in place, so it must last as long as the document."""
        self._limits = limits
        self._pdf, self._held = pdf, held
        self._document = mupdf.FzDocument(pdf)
        self._fonts = FontTable(self._pdf)
        self._catalog = read_catalog(self._pdf)
        self._memo: dict[object, Any] = {}
        has_layers = self._catalog.inventory.optional_content_groups
        self._conditions = Conditions(pdf) if has_layers else None
        self._forms_in = once_per_dictionary(inventory.count_forms)

    def catalog(self) -> Catalog:
        return self._catalog

    def read_page(self, number: int) -> tuple[Page, Contents]:
        """A page's facts, and a count of what it holds besides."""
        with _explained("the page is damaged"):
            loaded = LoadedPage(
                mupdf.fz_load_page(self._document, number - 1),
                number,
                self._fonts,
                self._catalog,
                self._limits.pixels,
                self._memo,
                self._conditions,
            )
            return read_page(loaded), inventory.page_extras(loaded.dictionary, self._forms_in)

    def attachments(self) -> Iterator[tuple[str, Callable[[], bytes]]]:
        """Each attached file's name, and a function that reads it."""
        for name, stream in inventory.embedded_files(self._pdf):
            yield name, partial(_attached_bytes, stream)

    def close(self) -> None:
        self._fonts.close()
        # MuPDF's cache knows a font or a colour space that is no object of its own by its wording
        # alone, so it would hand this file's to the next file with the same object numbers.
        mupdf.pdf_empty_store(self._pdf)


def open_pdf(
    source: Path | bytes, password: str | None, limits: Limits = DEFAULT_LIMITS
) -> OpenPdf:
    content = content_of(source, limits)
    require_whole_pdf(content)
    with _explained("the file is damaged and cannot be opened"):
        # By name if MuPDF can take it: all that is read through a map stays in memory.
        if isinstance(source, Path) and os.fsencode(source) == str(source).encode(errors="replace"):
            stream, held = mupdf.fz_open_file(str(source)), None
        else:
            held = memoryview(content)
            stream = mupdf.fz_open_memory(mupdf.python_buffer_data(held), len(held))
        pdf = mupdf.pdf_open_document_with_stream(stream)
        if mupdf.pdf_needs_password(pdf) and not mupdf.pdf_authenticate_password(
            pdf, password or ""
        ):
            raise locked(password)
        opened = OpenPdf(pdf, held, limits)
        if not opened.catalog().page_count:
            raise UnreadableError("the file is damaged or has no pages", ErrorCode.DAMAGED)
        return opened


def content_of(source: Path | bytes, limits: Limits) -> Content:
    content = source if isinstance(source, bytes) else _mapped(source)
    if refusal := limits.refusal_of_size(len(content)):
        raise refusal
    return content


def _attached_bytes(stream: Any) -> bytes:
    with _explained("the attached file is damaged"):
        return bytes(mupdf.fz_buffer_extract_copy(mupdf.pdf_load_stream(stream)))


def _mapped(path: Path) -> mmap.mmap | bytes:
    """A read-only view, so that only the parts that MuPDF reads are loaded."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if size else b""
    except OSError as error:
        raise UnreadableError(
            f"cannot read the file: {error.strerror}", ErrorCode.CANNOT_READ
        ) from error


@contextmanager
def _explained(problem: str) -> Iterator[None]:
    try:
        yield
    except mupdf.FzErrorLimit as error:
        raise UnreadableError(
            "it is nested too deeply, or is too large, for MuPDF", ErrorCode.OVER_LIMIT
        ) from error
    except mupdf.FzErrorBase as error:
        raise UnreadableError(problem, ErrorCode.DAMAGED) from error
