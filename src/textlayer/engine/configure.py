"""From a config file and the flags on top of it to settings."""

import os
import re
from collections.abc import Mapping
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from textlayer.config import values
from textlayer.config.baseline import Baseline
from textlayer.config.files import find_config, read_config, working_directory
from textlayer.config.languages import parse_languages
from textlayer.config.limits import Limits
from textlayer.config.patterns import Patterns
from textlayer.config.policy import Policy
from textlayer.config.profiles import Profile
from textlayer.config.settings import Settings
from textlayer.config.thresholds import Thresholds
from textlayer.config.waivers import Waiver, sha256_digits
from textlayer.model.errors import UsageError
from textlayer.model.findings import Severity
from textlayer.model.page_ranges import PageRanges
from textlayer.model.policy import FailOn

ALL = "ALL"
_NUMBER_TABLES = {"thresholds": Thresholds, "limits": Limits}
# Whoever can write a config file must not be able to send documents anywhere, or find a secret.
_NEVER_IN_A_FILE = re.compile(r"password|server|scheduler|url|api-key|token")
# The names of verdicts are taken too, since those are what a report shows.
_SYNONYMS = {"warn": "warning", "fail": "error"}


def load_settings(
    config: str | os.PathLike[str] | None = None, *, isolated: bool = False, **overrides: Any
) -> Settings:
    """The settings that the command line would use.

    They come from `config`, or else from the nearest config file from the working directory
    upward, unless `isolated`. `overrides` are keys of that file, and act as its flags do.
    """
    if config is not None and isolated:
        raise UsageError("a config file cannot be used in an isolated run")
    path = Path(config) if config is not None else None if isolated else find_config()
    stored: dict[str, Any] = {}
    if path:
        written = read_config(path)
        with values.about(path):
            _refuse_misplaced(written)
            stored = _read(written, Path() if config is not None else path.parent)
    given = _read({key: value for key, value in overrides.items() if value is not None}, Path())
    return _settings(_merged(stored, given), path)


def _refuse_misplaced(written: Any) -> None:
    for key in values.table(written):
        if _NEVER_IN_A_FILE.search(values.key_of(key)):
            raise UsageError(f"{key} cannot be set in a config file: give it on the command line")
        for table, kind in _NUMBER_TABLES.items():
            if values.key_of(key) in (values.key_of(field.name) for field in fields(kind)):
                raise UsageError(f"{key} belongs under [{table}]")


def _read(written: Any, folder: Path) -> dict[str, Any]:
    root = str((working_directory() / folder).resolve())
    readers: dict[str, values.Reader] = {
        "profile": Profile.named,
        "lang": lambda value: parse_languages(",".join(values.texts(value))),
        "extractor": lambda value: value if callable(value) else values.text(value),
        "select": _selection,
        "ignore": _rules,
        "severity": _severities,
        "per-file-ignores": partial(_per_file_ignores, root),
        "exclude": lambda value: (Patterns(root, tuple(values.texts(value))),),
        "archives": values.switch,
        "fail-on": partial(_level, FailOn),
        "tolerated-share": values.share,
        "waivers": _waivers,
        "baseline": lambda value: Baseline(folder / _path(value)),
        **{key: values.numbers_of(kind) for key, kind in _NUMBER_TABLES.items()},
    }
    return values.read_table(written, readers)


def _merged(stored: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """Tables and lists add up. Anything else is replaced, and `select` starts afresh."""
    merged = {key: v for key, v in stored.items() if key != "ignore" or "select" not in given}
    for key, value in given.items():
        if key in merged and key not in ("select", "lang"):
            if isinstance(value, tuple):
                value = merged[key] + value
            elif isinstance(value, dict | frozenset):
                value = merged[key] | value
        merged[key] = value
    return merged


def _settings(chosen: dict[str, Any], path: Path | None) -> Settings:
    settings = Settings(
        profile=chosen.pop("profile", Profile.GENERAL),
        lang=chosen.pop("lang", ()),
        extractor=chosen.pop("extractor", None),
    )
    numbers = {
        key: replace(getattr(settings, key), **chosen.pop(key, {})) for key in _NUMBER_TABLES
    }
    ignore = _switched_off(chosen.pop("select", None), chosen.pop("ignore", frozenset()))
    policy = Policy(config=path.as_posix() if path else None, ignore=ignore, **chosen)
    return replace(settings, policy=policy, **numbers)


def _switched_off(select: frozenset[str] | None, ignore: frozenset[str]) -> frozenset[str]:
    """A rule's own name beats ALL, and `ignore` wins a tie."""
    select = select or frozenset([ALL])
    if ALL in select and ALL not in ignore:
        return ignore
    off = (_every_rule() - select) | (ignore - {ALL})
    if off == _every_rule():
        raise UsageError("select and ignore leave no rule to check")
    return off


def _every_rule() -> frozenset[str]:
    from textlayer.rules import all_rules

    return frozenset(all_rules())


def _rule(value: Any) -> str:
    from textlayer.rules import rule_named

    return rule_named(values.text(value)).name


def _rules(value: Any) -> frozenset[str]:
    return frozenset(ALL if name.upper() == ALL else _rule(name) for name in values.names(value))


def _selection(value: Any) -> frozenset[str]:
    if not (rules := _rules(value)):
        raise UsageError("name at least one rule, or ALL")
    return rules


def _level(kind: type[Severity] | type[FailOn], value: Any) -> Severity | FailOn:
    name = _SYNONYMS.get(values.key_of(values.text(value)), value)
    return values.choice("level", {str(level): level for level in kind}, name)


def _severities(value: Any) -> Mapping[str, Any]:
    return {_rule(name): _level(Severity, level) for name, level in values.table(value).items()}


def _per_file_ignores(root: str, value: Any) -> tuple[tuple[Patterns, frozenset[str]], ...]:
    entries = []
    for pattern, names in values.table(value).items():
        with values.about(pattern):
            rules = _rules(names)
            lines = ("*", pattern) if pattern.startswith("!") else (pattern,)
            entries.append((Patterns(root, lines), _every_rule() if ALL in rules else rules))
    return tuple(entries)


def _path(value: Any) -> str:
    return values.text(os.fspath(value) if isinstance(value, os.PathLike) else value)


def _waivers(value: Any) -> tuple[Waiver, ...]:
    readers: dict[str, values.Reader] = {
        "sha256": sha256_digits,
        "rule": _rule,
        "reason": values.text,
        "pages": PageRanges.parse,
    }
    waivers = []
    for number, entry in enumerate(value if isinstance(value, list) else [value], 1):
        with values.about(f"waiver {number}"):
            read = values.read_table(entry, readers)
            if missing := [key for key in readers if key not in read and key != "pages"]:
                raise UsageError(f"it needs its {' and '.join(missing)}")
            waivers.append(Waiver(**read))
    return tuple(waivers)
