"""Writes `--output` whole or not at all, and never over an input."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from textlayer.model.errors import UsageError


def refuse_to_overwrite(output: Path, source: str | Path) -> None:
    try:
        same = output.samefile(source)
    except (OSError, ValueError):  # either is missing, or is no path at all
        return
    if same:
        raise UsageError(f"--output would overwrite the input {source}")


@contextmanager
def whole_file(output: Path) -> Iterator[BinaryIO]:
    """The file takes its name only once the block has ended without an error."""
    if output.suffix.lower() == ".pdf":  # as in `--output *.pdf`, where the name was forgotten
        raise UsageError(f"--output will not overwrite or create a PDF: {output}")
    if output.exists() and not output.is_file():  # a pipe or a device cannot be renamed over
        with _opened(output, "wb", output) as file:
            yield file
        return
    target = output.resolve()
    draft = target.with_name(f".textlayer-{os.urandom(6).hex()}.tmp")
    try:
        with _opened(draft, "xb", output) as file:
            yield file
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _opened(path: Path, mode: str, output: Path) -> BinaryIO:
    try:
        return path.open(mode)  # type: ignore[return-value]
    except OSError as error:
        raise UsageError(f"cannot write {output}: {error.strerror}") from None
