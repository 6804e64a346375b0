"""Runs real converters with their default settings but no OCR, and keeps what they wrote."""

import logging
import os
import subprocess
from functools import cache
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
logging.disable(logging.WARNING)


def pdftotext(pdf):
    return subprocess.run(["pdftotext", pdf, "-"], capture_output=True, check=True).stdout.decode()


@cache
def _markitdown():
    from markitdown import MarkItDown

    return MarkItDown()


def markitdown(pdf):
    return _markitdown().convert(pdf).markdown


def pymupdf4llm(pdf):
    from pymupdf4llm import to_markdown

    return to_markdown(pdf, use_ocr=False)


CONVERTERS = {pdftotext: ".txt", markitdown: ".md", pymupdf4llm: ".md"}


def converted(converter, pdf: Path, folder: Path) -> str | None:
    """None if the converter raised an error, which needs no `verify` to be noticed."""
    kept = folder / converter.__name__ / (pdf.stem + CONVERTERS[converter])
    if not (kept.exists() or kept.with_suffix(".crashed").exists()):
        kept.parent.mkdir(parents=True, exist_ok=True)
        try:
            kept.write_bytes(converter(str(pdf)).encode(errors="replace"))
        except ImportError:
            raise
        except Exception:
            kept.with_suffix(".crashed").touch()
    return kept.read_bytes().decode() if kept.exists() else None
