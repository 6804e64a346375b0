"""Spares a usual run the import of pydantic, which takes as long as the rest of the command line.

typer loads it to convert any parameter, even one that is absent or is wanted as it was typed.
"""

import inspect
from contextlib import suppress
from functools import partial
from typing import Any, get_args

from typer.core import TyperCommand, TyperGroup

_TEXT = (str, str | None, list[str] | None)


class PlainValuesCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _pass_plain_values(self, ctx)
        return super().parse_args(ctx, args)


class PlainValuesGroup(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _pass_plain_values(self, ctx)
        return super().parse_args(ctx, args)


def _pass_plain_values(command: Any, context: Any) -> None:
    """Leaves to typer only the values that it may have to convert or refuse."""
    declared = inspect.signature(command.callback).parameters
    kinds = {name: get_args(each.annotation)[0] for name, each in declared.items()}
    for parameter in command.get_params(context):
        if not parameter.required:
            parameter.process_value = partial(_value, parameter, kinds.get(parameter.name))


def _value(parameter: Any, kind: object, context: Any, given: object) -> object:
    if given is None or (kind in _TEXT and isinstance(given, str | list | tuple)):
        return given
    if kind == int | None and parameter.min is parameter.max is None:
        with suppress(ValueError):
            return int(str(given))
    return type(parameter).process_value(parameter, context, given)
