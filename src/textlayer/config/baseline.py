"""A baseline: waivers that textlayer writes itself, for the faults that a project already has."""

import json
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from textlayer.config import values
from textlayer.config.files import read_toml
from textlayer.config.waivers import Waiver, Waivers, sha256_digits
from textlayer.model.errors import UsageError
from textlayer.model.findings import Severity
from textlayer.model.page_ranges import PageRanges

REASON = "It is in the baseline."
WHOLE_FILE = "all"
_HASH_KEY, _WARNINGS_KEY = "sha256", "warnings"
_HEADER = """\
# Faults that textlayer accepts while each file keeps its hash, by rule and page.
# One under `warnings` is reported again if it grows into an error.
# To bring it up to date, run `textlayer check` with --write-baseline.
"""


class Entry(NamedTuple):
    sha256: str
    pages_by_rule: Mapping[str, str]
    """As in `1-3,7`, or `WHOLE_FILE`."""
    warned_pages_by_rule: Mapping[str, str] = MappingProxyType({})
    """These faults are accepted only while they are warnings."""


class Baseline:
    """It is read at its first use, so a command that has no use for it needs no such file."""

    def __init__(self, path: Path, is_recording: bool = False) -> None:
        self.path = path
        self.is_recording = is_recording
        """Whether the run is to write it anew, and so accepts every fault."""

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """By path. That is for people: a waiver goes by the hash, so it follows a moved file."""
        if not self.path.exists():
            if self.is_recording:
                return {}
            raise UsageError(f"there is no baseline {self.path}: make it with --write-baseline")
        table = read_toml(self.path, "baseline")
        entries = {}
        for name, written in table.items():
            with values.about(f"{self.path} is not a valid baseline: {name!r}"):
                entries[name] = _entry(written)
        return entries

    def waivers_for(self, sha256: str | None) -> tuple[Waiver, ...]:
        return self._waivers.of(sha256) if sha256 else ()

    @cached_property
    def _waivers(self) -> Waivers:
        return Waivers(
            Waiver(entry.sha256, rule, REASON, _ranges(pages), gravest)
            for entry in self.entries.values()
            for gravest, pages_by_rule in (
                (Severity.ERROR, entry.pages_by_rule),
                (Severity.WARNING, entry.warned_pages_by_rule),
            )
            for rule, pages in pages_by_rule.items()
        )


def baseline_text(entries: Mapping[str, Entry]) -> str:
    """TOML, in an order that depends on the entries alone."""
    tables = (
        f"\n[{json.dumps(name, ensure_ascii=False)}]\n"
        + f'{_HASH_KEY} = "{entry.sha256}"\n'
        + _lines(entry.pages_by_rule)
        + _lines(entry.warned_pages_by_rule, f"{_WARNINGS_KEY}.")
        for name, entry in sorted(entries.items())
    )
    return _HEADER + "".join(tables)


def _lines(pages_by_rule: Mapping[str, str], lead: str = "") -> str:
    return "".join(f'{lead}{rule} = "{pages}"\n' for rule, pages in sorted(pages_by_rule.items()))


def _entry(written: Any) -> Entry:
    table = _table(written)
    if _HASH_KEY not in table:
        raise UsageError(f"it needs its {_HASH_KEY}")
    sha256 = sha256_digits(table.pop(_HASH_KEY))
    warnings = _table(table.pop(_WARNINGS_KEY, {}))
    return Entry(sha256, _pages_by_rule(table), _pages_by_rule(warnings))


def _table(written: Any) -> dict[str, Any]:
    return {values.key_of(key): value for key, value in values.table(written).items()}


def _pages_by_rule(table: Mapping[str, Any]) -> dict[str, str]:
    """A rule that textlayer does not know is kept, to be named as no longer applying."""
    pages_by_rule = {}
    for rule, pages in table.items():
        if not rule.replace("-", "").isalnum() or not rule.isascii():
            raise UsageError(f"{rule!r} is not the name of a rule")
        text = ",".join(map(str, pages)) if isinstance(pages, list) else str(pages)
        pages_by_rule[rule] = " ".join(text.lower().split())
        _ranges(pages_by_rule[rule])
    return pages_by_rule


def _ranges(pages: str) -> PageRanges | None:
    return None if pages == WHOLE_FILE else PageRanges.parse(pages)
