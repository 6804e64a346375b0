"""The errors that carry a message meant for the user."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class UsageError(ValueError):
    """An option or setting is wrong, so nothing can be checked."""


class ErrorCode(StrEnum):
    """Why a file or page could not be checked."""

    NOT_FOUND = "not_found"
    CANNOT_READ = "cannot_read"
    """The system would not hand the file over, as when permission is denied."""
    DOWNLOAD_FAILED = "download_failed"
    EMPTY = "empty"
    NOT_PDF = "not_pdf"
    OTHER_FORMAT = "other_format"
    """A known kind of file that textlayer cannot open, such as RAR or Outlook's .msg."""
    OFFICE_FILE = "office_file"
    """A Word or other office file, whose text can be used as it is."""
    PICTURE = "picture"
    NO_PDF = "no_pdf"
    """A ZIP archive or an email that holds none."""
    TRUNCATED = "truncated"
    DAMAGED = "damaged"
    PASSWORD_NEEDED = "password_needed"
    WRONG_PASSWORD = "wrong_password"
    NO_SUCH_PAGE = "no_such_page"
    OVER_LIMIT = "over_limit"
    """A limit on size, pages, nesting or memory."""
    TIMEOUT = "timeout"
    CRASH = "crash"
    """A worker process died, or could not start."""
    NOT_INSTALLED = "not_installed"
    CLUSTER_FAILED = "cluster_failed"
    BAD_OUTPUT = "bad_output"
    """From `verify`: the converter's output cannot be read as text."""
    SECOND_OPINION_FAILED = "second_opinion_failed"
    INTERNAL = "internal"


LOCKED = (ErrorCode.PASSWORD_NEEDED, ErrorCode.WRONG_PASSWORD)


class Cause(NamedTuple):  # importing dataclasses would delay the start of the first worker
    code: ErrorCode
    message: str
    """Our own words, which hold nothing from the document, a server or a library."""
    detail: str | None = None
    """What is quoted from outside. `--no-content` leaves it out."""

    def __str__(self) -> str:
        return f"{self.message} ({self.detail})" if self.detail else self.message

    def at(self, place: str) -> "Cause":
        """The same cause, led by where it arose, as in "page 3"."""
        return self._replace(message=f"{place}: {self.message}")


class UnreadableError(Exception):
    """A file or page could not be checked. Its report carries the cause."""

    def __init__(self, message: str, code: ErrorCode, detail: str | None = None) -> None:
        super().__init__(message, code, detail)  # pickle rebuilds the error from these
        self.cause = Cause(code, message, detail)

    def __str__(self) -> str:
        return str(self.cause)

    @classmethod
    def of(cls, cause: Cause) -> "UnreadableError":
        return cls(cause.message, cause.code, cause.detail)


def locked(password: str | None) -> UnreadableError:
    """For a file that `password` does not open."""
    if password:
        return UnreadableError("the password is wrong", ErrorCode.WRONG_PASSWORD)
    return UnreadableError(
        "the file is locked: give its password with --password or TEXTLAYER_PASSWORD",
        ErrorCode.PASSWORD_NEEDED,
    )


def cause_of(error: Exception) -> Cause:
    if isinstance(error, UnreadableError):
        return error.cause
    detail = f"{type(error).__name__}: {error}"
    return Cause(ErrorCode.INTERNAL, "internal error in textlayer", detail)


def unknown_name(kind: str, name: str, known: Iterable[str]) -> UsageError:
    from difflib import get_close_matches

    choices = list(known)
    close = get_close_matches(name.lower(), choices, n=1)
    hint = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(choices)}."
    return UsageError(f"unknown {kind} {name!r}. {hint}")
