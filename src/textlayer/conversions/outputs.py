"""Finds and reads what a converter wrote."""

import codecs
import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath
from unicodedata import normalize

from textlayer.config.limits import Limits
from textlayer.inputs.sources import Input, file_input
from textlayer.inputs.streams import read_within
from textlayer.model.errors import UnreadableError, UsageError

SUFFIXES = (".md", ".markdown", ".txt", ".text")


@dataclass(frozen=True)
class Output:
    path: str | None
    content: str | bytes | Path | UnreadableError | None
    """None where the converter wrote no file."""

    def text(self, limits: Limits) -> str | None:
        content = self.content
        try:
            if isinstance(content, Path):
                with content.open("rb") as file:
                    content = read_within(file.read, limits)
            if isinstance(content, UnreadableError):
                raise content
            return _decoded(content) if isinstance(content, bytes) else content
        except (OSError, UnreadableError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise UnreadableError(f"cannot read the output: {cause}") from None


def _decoded(content: bytes) -> str:
    if content.startswith((b"%PDF-", b"PK\x03\x04")):
        raise UnreadableError("it is a PDF or a zipped document, not text or Markdown")
    try:
        # UTF-8, or the UTF-16 that PowerShell's > writes. A file cut short may end in mid-letter.
        return codecs.getincrementaldecoder(json.detect_encoding(content))().decode(content)
    except UnicodeDecodeError as error:
        raise UnreadableError(
            f"byte {error.start + 1:,} is not valid in {error.encoding.upper()}, "
            "so have the converter write UTF-8"
        ) from None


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
            yield source, Output(None, UnreadableError(f"there are several, {names}: keep one"))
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
