"""Reads the values of settings as people write them, in a config file or after a flag."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import fields
from functools import cache, partial
from typing import Any, TypeVar, get_args, get_type_hints

from textlayer.model.errors import UsageError, unknown_name

T = TypeVar("T")
Reader = Callable[[Any], Any]


@contextmanager
def about(subject: object) -> Iterator[None]:
    """Says where a wrong value stands."""
    try:
        yield
    except ValueError as error:
        raise UsageError(f"{subject}: {error}") from None


def key_of(name: str) -> str:
    return name.strip().lower().replace("_", "-")


def table(value: Any) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise UsageError("expected a table of names and values")
    return value


def read_table(value: Any, readers: Mapping[str, Reader]) -> dict[str, Any]:
    """Each entry as its reader reads it, under its Python name."""
    read: dict[str, Any] = {}
    for written, entry in table(value).items():
        key = key_of(written)
        if key not in readers:
            raise unknown_name("key", written, readers)
        name = key.replace("-", "_")
        if name in read:
            raise UsageError(f"{key} is set twice")
        with about(key):
            read[name] = readers[key](entry)
    return read


def text(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise UsageError(f"expected some text in quotes, not {value!r}")
    return value.strip()


def texts(value: Any) -> list[str]:
    """A list, or its only member."""
    return [text(v) for v in (value if isinstance(value, list | tuple | set) else [value])]


def names(value: Any) -> list[str]:
    """The same, where commas may also part the members."""
    return [name.strip() for entry in texts(value) for name in entry.split(",") if name.strip()]


def switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise UsageError(f"expected true or false, without quotes, not {value!r}")
    return value


def choice(kind: str, choices: Mapping[str, T], value: Any) -> T:
    if (key := key_of(text(value))) not in choices:
        raise unknown_name(kind, value, choices)
    return choices[key]


def number(value: Any) -> float:
    if isinstance(value, int | float | str) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            if 0 <= float(value) < math.inf:
                return float(value)
    raise UsageError(f"expected a number of 0 or more, such as 50 or 0.5, not {value!r}")


def whole_number(value: Any) -> int:
    if not number(value).is_integer():
        raise UsageError(f"expected a whole number, not {value!r}")
    return int(number(value))


def share(value: Any) -> float:
    with suppress(UsageError):
        is_percent = isinstance(value, str) and value.strip().endswith("%")
        read = number(value.strip()[:-1]) / 100 if is_percent else number(value)
        if read <= 1:
            return read
    raise UsageError(f'expected a share from 0 to 1, such as 0.05 or "5%", not {value!r}')


@cache
def numbers_of(kind: Any) -> Reader:
    """Reads a table that sets the fields of a dataclass of numbers."""
    hints = get_type_hints(kind)
    readers = {key_of(f.name): _number_reader(f.name, hints[f.name]) for f in fields(kind)}
    return partial(read_table, readers=readers)


def _number_reader(name: str, hint: Any) -> Reader:
    if int in (hint, *get_args(hint)):
        return whole_number
    return share if name.endswith(("_share", "_ratio")) else number
