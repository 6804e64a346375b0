"""One file for each rule. A file that defines `RULE` is found by itself."""

import importlib
import pkgutil
from functools import cache

from textlayer.config.values import choice
from textlayer.rules._rule import Rule


@cache
def all_rules() -> dict[str, Rule]:
    """Every rule by name, in alphabetical order."""
    names = (module.name for module in pkgutil.iter_modules(__path__))
    modules = (importlib.import_module(f"{__name__}.{n}") for n in names if not n.startswith("_"))
    return dict(sorted((module.RULE.name, module.RULE) for module in modules))


def rule_named(name: str) -> Rule:
    """The rule that a user means, or an error that suggests one."""
    return choice("rule", all_rules(), name)
