"""Finds and reads what a converter wrote."""

import json
import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import NamedTuple
from unicodedata import normalize

from textlayer.config.limits import Limits
from textlayer.inputs.sources import Input, file_input
from textlayer.inputs.streams import read_within
from textlayer.model.errors import ErrorCode, UnreadableError, UsageError

SUFFIXES = (".md", ".markdown", ".txt", ".text")

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # it warns of an empty file


class Text(NamedTuple):
    text: str
    encoding: str | None


@dataclass(frozen=True)
class Output:
    path: str | None
    content: str | bytes | Path | UnreadableError | None
    """None where the converter wrote no file."""

    def read(self, limits: Limits) -> Text | None:
        content = self.content
        try:
            if isinstance(content, Path):
                with content.open("rb") as file:
                    content = read_within(file.read, limits)
            if isinstance(content, UnreadableError):
                raise content
        except OSError as error:
            raise _unreadable(error.strerror or "the system refused") from None
        except UnreadableError as error:
            raise _unreadable(error.cause.message, error.cause.detail) from None
        if isinstance(content, bytes):
            return _decoded(content)
        return None if content is None else Text(content, None)


def _decoded(content: bytes) -> Text:
    from bs4.dammit import UnicodeDammit

    if content.startswith((b"%PDF-", b"PK\x03\x04")):
        raise _unreadable("it is a PDF or a zipped document, not text or Markdown")
    # PowerShell writes UTF-16, and Python on Windows writes Windows-1252.
    read = UnicodeDammit(content, user_encodings=[json.detect_encoding(content), "windows-1252"])
    return Text(read.unicode_markup or "", read.original_encoding or "utf-8")


def _unreadable(why: str, detail: str | None = None) -> UnreadableError:
    return UnreadableError(f"cannot read the output: {why}", ErrorCode.BAD_OUTPUT, detail)


def as_output(read: Input) -> Output:
    if not isinstance(read.content, bytes | Path | UnreadableError):
        raise UsageError("the output must be on this machine, not at a URL")
    return Output(read.path, read.content)


def paired(
    sources: Iterable[Input], root: str, folder: str, limits: Limits
) -> Iterator[tuple[Input, Output]]:
    """Gives `root/a/b.pdf` the output `folder/a/b.md`, `folder/a/b.pdf.txt` or the like."""
    by_name = _outputs_in(folder)
    for source in sources:
        relative = source.path.removeprefix(root).lstrip("/\\") or PurePath(source.path).name
        name = _without_pdf(PurePath(relative).as_posix())
        alike = by_name.get(_spelled_alike(name), [])
        paths = [path for stem, path in alike if stem == name] or [
            path for stem, path in alike if not _is_anothers(root, stem, source)
        ]
        if len(paths) > 1:
            names = " and ".join(sorted(PurePath(path).name for path in paths))
            several = UnreadableError(f"there are several, {names}: keep one", ErrorCode.BAD_OUTPUT)
            yield source, Output(None, several)
        else:
            yield source, as_output(file_input(paths[0], limits)) if paths else Output(None, None)


def _outputs_in(folder: str) -> dict[str, list[tuple[str, str]]]:
    def refuse(error: OSError) -> None:
        raise UsageError(f"cannot read the folder {error.filename}: {error.strerror}")

    by_name = defaultdict(list)
    for parent, _, names in os.walk(folder, onerror=refuse):
        for path in (Path(parent, name) for name in names):
            if path.suffix.lower() in SUFFIXES:
                stem = _without_pdf(path.relative_to(folder).with_suffix("").as_posix())
                by_name[_spelled_alike(stem)].append((stem, str(path)))
    return by_name


def _is_anothers(root: str, stem: str, source: Input) -> bool:
    """Where both A.pdf and a.pdf exist, a.md is no output of the first."""
    other = Path(root, f"{stem}.pdf")
    return other.is_file() and not other.samefile(source.path)


def _without_pdf(name: str) -> str:
    return name[:-4] if name.lower().endswith(".pdf") else name


def _spelled_alike(name: str) -> str:
    return normalize("NFC", name).casefold()
