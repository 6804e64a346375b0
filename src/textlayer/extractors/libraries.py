"""Each library's usual call for a page's text, with its default settings."""

import io
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import BinaryIO

PageReader = Callable[[int], str]
"""From a page's index to its text."""


def _pypdf(file: BinaryIO, password: str | None, stack: ExitStack) -> PageReader:
    from pypdf import PdfReader

    reader = PdfReader(file)
    if password and reader.is_encrypted:
        reader.decrypt(password)
    return lambda index: reader.pages[index].extract_text()


def _pdfminer(file: BinaryIO, password: str | None, stack: ExitStack) -> PageReader:
    """As `high_level.extract_text` does, but without parsing the file again for each page."""
    from pdfminer.converter import TextConverter
    from pdfminer.layout import LAParams
    from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
    from pdfminer.pdfpage import PDFPage

    pages, resources = list(PDFPage.get_pages(file, password=password or "")), PDFResourceManager()

    def read(index: int) -> str:
        device = TextConverter(resources, text := io.StringIO(), laparams=LAParams())
        PDFPageInterpreter(resources, device).process_page(pages[index])
        return text.getvalue()

    return read


def _pdfplumber(file: BinaryIO, password: str | None, stack: ExitStack) -> PageReader:
    import pdfplumber

    pdf = pdfplumber.open(file, password=password)

    def read(index: int) -> str:
        with closing(pdf.pages[index]) as page:  # or it keeps every character of every page
            return str(page.extract_text())

    return read


def _pdfium(file: BinaryIO, password: str | None, stack: ExitStack) -> PageReader:
    from pypdfium2 import PdfDocument

    document = stack.enter_context(closing(PdfDocument(file, password=password)))

    def read(index: int) -> str:
        with closing(document[index]) as page:
            return str(page.get_textpage().get_text_range())

    return read


LIBRARIES = {"pypdf": _pypdf, "pdfminer": _pdfminer, "pdfplumber": _pdfplumber, "pdfium": _pdfium}
