"""The extractors that a check can answer for."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from textlayer.config.values import choice
from textlayer.model.errors import UsageError

ALL = "all"
PYMUPDF = "pymupdf"
PDFTOTEXT = "pdftotext"
# For each library: its module and its package. On a tie, the earlier is recommended.
_LIBRARIES = {
    PYMUPDF: ("pymupdf", "pymupdf"),
    "pdfium": ("pypdfium2", "pypdfium2"),
    "pypdf": ("pypdf", "pypdf"),
    "pdfminer": ("pdfminer", "pdfminer.six"),
    "pdfplumber": ("pdfplumber", "pdfplumber"),
}
NAMES = (*_LIBRARIES, PDFTOTEXT)
_OTHER_NAMES = {
    "fitz": PYMUPDF,
    "mupdf": PYMUPDF,
    "pypdfium2": "pdfium",
    "pdfminer.six": "pdfminer",
    "poppler": PDFTOTEXT,
}
_INSTALL_POPPLER = {
    "darwin": "brew install poppler",
    "win32": "conda install -c conda-forge poppler",
}

PageTexts = Callable[[Path], Iterable[str]]
"""A function from a PDF's path to the text of each page."""


@dataclass(frozen=True)
class Extractor:
    """What the user named, in a form that can be sent to a worker."""

    name: str
    function: bytes | None = field(default=None, repr=False)
    """A function of the user's own, pickled."""
    import_path: tuple[str, ...] = field(default=(), repr=False)
    """Where its modules are. A worker does not look in the working directory by itself."""

    @classmethod
    def of(cls, given: "str | PageTexts | Extractor") -> "Extractor":
        if isinstance(given, Extractor):
            return given
        if callable(given):
            name = getattr(given, "__name__", "")
            name = f"{name}()" if name.isidentifier() else "your function"
            return cls(name, _pickled(given), tuple(map(os.path.abspath, sys.path)))
        if not isinstance(given, str):
            raise UsageError("the extractor must be a name, or a function from a path to texts")
        names = {name: name for name in (*NAMES, ALL)}
        name = _OTHER_NAMES.get(given.strip().lower()) or choice("extractor", names, given)
        if name != ALL and not is_installed(name):
            raise UsageError(not_installed(name))
        return cls(name)


def is_installed(name: str) -> bool:
    return bool(shutil.which(name) if name == PDFTOTEXT else find_spec(_LIBRARIES[name][0]))


def not_installed(name: str) -> str:
    if name == PDFTOTEXT:
        command = _INSTALL_POPPLER.get(sys.platform, "apt install poppler-utils")
    else:
        command = f"pip install {_LIBRARIES[name][1]}"
    return f"{name} is not installed. To install it, run: {command}"


def _pickled(function: PageTexts) -> bytes:
    import cloudpickle  # unlike pickle, it can send a lambda or a notebook's function

    try:
        return bytes(cloudpickle.dumps(function))
    except Exception as error:
        raise UsageError(f"the extractor cannot be sent to a worker process: {error}") from None
