"""Reports as JSON. It is all ASCII, so no encoding or terminal can alter it."""

import json
from collections.abc import Iterable, Iterator

from textlayer.model.report import Report
from textlayer.report.formats import RunFacts

_COMPACT = json.JSONEncoder(default=vars, separators=(",", ":"), check_circular=False)
_INDENTED = json.JSONEncoder(default=vars, indent=2)


def compact(value: object) -> str:
    return _inert(_COMPACT.encode(value))


def json_lines(reports: Iterable[Report], run: RunFacts) -> Iterator[str]:
    for report in reports:
        yield compact(report) + "\n"


def json_array(reports: Iterable[Report], run: RunFacts) -> Iterator[str]:
    yield "["
    for index, report in enumerate(reports):
        yield (",\n" if index else "\n") + _inert(_INDENTED.encode(report))
    yield "\n]\n"


def _inert(text: str) -> str:
    """CI runners obey `##[error]` and its kin anywhere in a line. This is the same JSON."""
    return text.replace("##", "#\\u0023")
