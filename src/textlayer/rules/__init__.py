"""One file for each rule. A file that defines `RULE` is found by itself."""

import importlib
import pkgutil
from dataclasses import replace
from functools import cache

from textlayer.config.values import choice
from textlayer.rules._rule import Rule


@cache
def all_rules() -> dict[str, Rule]:
    """Every rule by name, in alphabetical order."""
    modules = (
        importlib.import_module(module.name)
        for module in pkgutil.walk_packages(__path__, f"{__name__}.")
        if not module.ispkg and "._" not in module.name
    )
    rules = (replace(module.RULE, family=module.__name__.split(".")[-2]) for module in modules)
    return {rule.name: rule for rule in sorted(rules, key=lambda rule: rule.name)}


def rule_named(name: str) -> Rule:
    """The rule that a user means, or an error that suggests one."""
    return choice("rule", all_rules(), name)
