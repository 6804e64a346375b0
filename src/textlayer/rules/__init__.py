"""One file for each rule. A file that defines `RULE` is found by itself."""

import importlib
import pickle
import pkgutil
from dataclasses import replace
from functools import cache

from textlayer.config.values import choice
from textlayer.model import handover
from textlayer.rules._rule import Rule


@cache
def all_rules() -> dict[str, Rule]:
    """Every rule by name, in alphabetical order."""
    modules = (
        importlib.import_module(module.name)
        for module in pkgutil.walk_packages(__path__, f"{__name__}.")
        if not module.ispkg and "._" not in module.name
    )
    return dict(sorted((module.RULE.name, module.RULE) for module in modules))


@cache
def rule_texts() -> dict[str, Rule]:
    """Every rule without its checks, for the reports.

    A worker has them loaded already. Taking its copy spares the parent numpy and 150 modules,
    which is a quarter of the time for a small file.
    """
    if handover.pickled_rule_texts:
        texts: dict[str, Rule] = pickle.loads(handover.pickled_rule_texts)
        return texts
    return {
        name: replace(rule, check_page=None, check_document=None, check_conversion=None)
        for name, rule in all_rules().items()
    }


def rule_named(name: str) -> Rule:
    """The rule that a user means, or an error that suggests one."""
    return choice("rule", all_rules(), name)
