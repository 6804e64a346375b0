"""Writes `--output` whole or not at all, and never over an input."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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


def refuse_pdf(output: Path) -> None:
    """In `--output *.pdf`, with the name forgotten, the first PDF is no longer an input."""
    if output.suffix.lower() == ".pdf":
        raise UsageError(f"--output will not overwrite or create a PDF: {output}")


def unfinished(output: Path) -> Path:
    """Where the lines of a resumable output gather."""
    return Path(f"{output.resolve()}.partial")


@contextmanager
def whole_file(output: Path, resumable: bool, resume: bool) -> Iterator[BinaryIO]:
    """The file takes its name only once the block has ended without an error."""
    if output.exists() and not output.is_file():  # a pipe or a device cannot be renamed over
        with writing(output), output.open("wb") as stream:
            yield stream
        return
    target = output.resolve()
    draft = unfinished(output) if resumable else target.parent / f".{os.urandom(8).hex()}.tmp"
    with writing(output):
        if not resume:
            draft.unlink(missing_ok=True)
        file = draft.open("ab" if resume else "xb")
    try:
        with suppress(OSError):  # a private report stays private
            draft.chmod(target.stat().st_mode)
        yield file
        with writing(output):
            file.flush()
            os.fsync(file.fileno())
            if not os.path.samestat(os.fstat(file.fileno()), draft.stat()):
                raise UsageError(f"another run has begun to write {output}")
            file.close()
            draft.replace(target)
    finally:
        with suppress(OSError):
            file.close()
        with suppress(OSError):
            if not (resumable and draft.stat().st_size):
                draft.unlink()


@contextmanager
def writing(output: object) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UsageError(f"cannot write {output}: {error.strerror}") from None
