"""Writes `--output` whole or not at all, and never over an input."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from textlayer.inputs.sources import STDIN
from textlayer.inputs.stdin import came_on_stdin
from textlayer.model.errors import UsageError

STDOUT, STDERR = 1, 2
_END_BYTES = 1024  # a PDF's first and last marks lie within so much of its ends
_DESCRIPTORS = re.compile(r"/dev/fd|/proc/\d+/fd")


def is_same_file(output: Path, other: str | Path | int) -> bool:
    try:
        return os.path.samestat(output.stat(), os.stat(other))  # noqa: PTH116 (or a descriptor)
    except (OSError, ValueError):  # either is missing, or is no path at all
        return False


def is_stdout(output: Path) -> bool:
    """As with `-o /dev/stdout >> log`. A PDF is left for `refuse_protected`."""
    return is_same_file(output, STDOUT) and output.suffix.lower() != ".pdf"


def refuse_to_overwrite(output: Path, source: str | Path) -> None:
    if is_same_file(output, 0 if source == STDIN else source) and output.is_file():
        raise UsageError(f"--output would overwrite the input {output}")


def refuse_protected(output: Path, option: str = "--output") -> None:
    """In `--output *.pdf`, with the name forgotten, the first PDF is no longer an input."""
    with writing(output):
        names = (output.name, os.path.realpath(output))
        if any(name.lower().endswith(".pdf") for name in names) or _holds_pdf(output):
            raise UsageError(f"{option} will not overwrite or create a PDF: {output}")
        # Renaming over a file ignores its permissions, and root may write anything.
        if output.is_file() and not (os.access(output, os.W_OK) and output.stat().st_mode & 0o222):
            raise UsageError(f"{option} will not overwrite a read-only file: {output}")


def _holds_pdf(path: Path) -> bool:
    """A report may quote `%PDF-`, but does not end as a PDF does."""
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        head = file.read(_END_BYTES)
        file.seek(max(0, path.stat().st_size - _END_BYTES))
        return head.startswith(b"%PDF-") or (b"%PDF-" in head and b"%%EOF" in file.read())


def is_stream(output: Path) -> bool:
    """A pipe, a device or an open descriptor, which is added to and cannot be replaced."""
    if is_same_file(output, STDERR) or _DESCRIPTORS.fullmatch(os.path.realpath(output.parent)):
        return True
    return output.exists() and not output.is_file()


@contextmanager
def whole_file(output: Path) -> Iterator[BinaryIO]:
    """The file takes its name only once the block has ended without an error."""
    if is_stream(output):
        with writing(output), output.open("ab") as stream:
            yield stream
        return
    target = Path(os.path.realpath(output))
    draft = target.parent / f".{os.urandom(8).hex()}.tmp"
    with writing(output):
        file = draft.open("xb")
    try:
        copy_permissions(target, draft)
        yield file
        if came_on_stdin(target):
            raise UsageError(f"--output would overwrite the input {output}")
        with writing(output):
            file.flush()
            os.fsync(file.fileno())
            file.close()
            draft.replace(target)
    finally:
        with suppress(OSError):
            file.close()
        with suppress(OSError):
            draft.unlink()


def copy_permissions(output: Path, draft: Path) -> None:
    """A private report stays private."""
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(output.stat().st_mode))


@contextmanager
def writing(output: object) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UsageError(f"cannot write {output}: {error.strerror}") from None
