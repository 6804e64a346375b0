"""The errors that carry a message meant for the user."""

from collections.abc import Iterable


class UsageError(ValueError):
    """An option or setting is wrong, so nothing can be checked."""


class UnreadableError(Exception):
    """A file or page could not be checked. Its report carries the message.

    Anything that the message quotes goes last, in brackets, where `--no-content` cuts it off.
    """


def unknown_name(kind: str, name: str, known: Iterable[str]) -> UsageError:
    from difflib import get_close_matches

    choices = list(known)
    close = get_close_matches(name.lower(), choices, n=1)
    hint = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(choices)}."
    return UsageError(f"unknown {kind} {name!r}. {hint}")


def cause_of(error: Exception) -> str:
    if isinstance(error, UnreadableError):
        return str(error)
    return f"internal error in textlayer ({type(error).__name__}: {error})"
