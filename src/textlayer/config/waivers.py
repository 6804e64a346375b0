"""Findings that a team has accepted, each tied to its file's hash."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from textlayer.config import values
from textlayer.model.errors import UsageError
from textlayer.model.findings import Severity
from textlayer.model.page_ranges import PageRanges


@dataclass(frozen=True)
class Waiver:
    """Accepts a reviewed finding, for as long as the file keeps its bytes."""

    sha256: str
    rule: str
    reason: str
    pages: PageRanges | None = None
    """None stands for every page, and for the file as a whole."""
    gravest: Severity = Severity.ERROR

    def covers(self, rule: str, page: int | None, severity: Severity) -> bool:
        on_page = self.pages is None or (page is not None and page in self.pages)
        return rule == self.rule and severity.rank <= self.gravest.rank and on_page


class Waivers:
    """An index by hash, since there may be thousands."""

    def __init__(self, waivers: Iterable[Waiver]) -> None:
        self._by_hash: defaultdict[str | None, list[Waiver]] = defaultdict(list)
        for waiver in waivers:
            self._by_hash[waiver.sha256].append(waiver)

    def of(self, *hashes: str | None) -> tuple[Waiver, ...]:
        return tuple(waiver for each in hashes for waiver in self._by_hash.get(each, ()))


def sha256_digits(value: Any) -> str:
    digest = values.text(value).lower()
    if not re.fullmatch(r"[0-9a-f]{64}", digest):
        raise UsageError("expected the 64 hexadecimal digits that sha256sum or Get-FileHash gives")
    return digest
