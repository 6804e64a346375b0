"""Reads the list of paths that `--files-from` names."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from textlayer.inputs.sources import STDIN
from textlayer.inputs.stdin import open_stdin
from textlayer.model.errors import UsageError


def listed_paths(name: str) -> Iterator[str]:
    """Opens the list at once, so that a slip in its name stops the run before it has begun."""
    try:
        return _listed(open_stdin() if name == STDIN else Path(name).open("rb"), name)
    except OSError as error:
        raise UsageError(f"cannot read the list {name}: {error.strerror}") from None


def _listed(file: io.BufferedReader, name: str) -> Iterator[str]:
    """It has no comments, since a sender could then name a file so as to have it passed over."""
    with file:
        empty = True
        for path in filter(None, _paths(file)):
            empty = False
            yield f"./{path}" if path == STDIN else path
    if empty:
        raise UsageError(f"the list {'on stdin' if name == STDIN else name} names no file")


def _paths(file: io.BufferedReader) -> Iterator[str]:
    head = file.peek()
    if head.startswith(b"%PDF-"):
        raise UsageError("--files-from takes a list of paths, not a PDF")
    is_utf16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # from PowerShell
    if b"\0" in head and not is_utf16:
        yield from map(_decoded_path, _split_at_nul(file))
        return
    encoding, errors = ("utf-16", "replace") if is_utf16 else ("utf-8-sig", "surrogateescape")
    for line in io.TextIOWrapper(file, encoding, errors):
        path = _decoded_path(line.rstrip("\n").encode(errors="surrogateescape"))
        # Explorer's "Copy as path" adds quotes. A name that really has them is left alone.
        yield path if os.path.lexists(path) else path.strip().strip('"').replace("\0", "?")


def _split_at_nul(file: io.BufferedReader) -> Iterator[bytes]:
    rest = b""
    while piece := file.read1():
        *names, rest = (rest + piece).split(b"\0")
        yield from names
    yield rest


def _decoded_path(name: bytes) -> str:
    return name.decode(sys.getfilesystemencoding(), "surrogateescape")
