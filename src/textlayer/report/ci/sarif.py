"""SARIF 2.1.0, with the fields that GitHub code scanning requires."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from textlayer.model.findings import Severity
from textlayer.model.report import Report
from textlayer.report.ci.entries import NOT_CHECKED, Entry, entries, repository_path
from textlayer.report.formats import RunFacts
from textlayer.report.json_output import compact
from textlayer.rules import all_rules
from textlayer.version import __version__

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
MOST_DESCRIPTION_CHARACTERS = 1024  # GitHub's limit
_LEVELS = {Severity.INFO: "note", Severity.WARNING: "warning", Severity.ERROR: "error"}
# A PDF has no lines, but GitHub drops a result without them.
_REGION = {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1}


def sarif(reports: Iterable[Report], run: RunFacts) -> Iterator[str]:
    yield f'{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"tool":{compact(_tool())},\n'
    yield '"results":['
    separator = "\n"
    for report in reports:
        for entry in entries(report, run):
            yield separator + compact(_result(entry, _uri(report.path)))
            separator = ",\n"
    yield f'\n],"properties":{compact(_run_properties(run))}}}]}}\n'


def _tool() -> dict[str, Any]:
    rules = [_rule(rule.name, rule.summary, rule.why, rule.remedy) for rule in all_rules().values()]
    not_checked = _rule(
        NOT_CHECKED,
        "The file could not be checked.",
        "It is missing, locked or damaged, or a limit was reached. No setting lets it pass.",
        "Remove the cause that the message names, and check the file again.",
    )
    return {"driver": {"name": "textlayer", "version": __version__, "rules": [*rules, not_checked]}}


def _rule(name: str, summary: str, why: str, remedy: str) -> dict[str, Any]:
    return {
        "id": name,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": why[:MOST_DESCRIPTION_CHARACTERS]},
        "help": {"text": remedy},
    }


def _result(entry: Entry, uri: str) -> dict[str, Any]:
    location: dict[str, Any] = {
        "physicalLocation": {"artifactLocation": {"uri": uri}, "region": _REGION}
    }
    if entry.pages:
        location["logicalLocations"] = [{"name": entry.place, "kind": "page"}]
    identity = repr(
        (entry.rule, uri, entry.member, entry.pages.start, entry.font_id, entry.level.rank)
    )
    fingerprint = hashlib.sha256(identity.encode()).hexdigest()[:32]
    return {
        "ruleId": entry.rule,
        "level": _LEVELS[entry.level],
        "message": {"text": _literal(entry.text)},
        "locations": [location],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
        "properties": {"pages": list(entry.pages), "fontId": entry.font_id, "boxes": entry.boxes},
    }


def _literal(text: str) -> str:
    """In a SARIF message, braces make a placeholder and `[text](target)` makes a link."""
    return text.replace("{", "{{").replace("}", "}}").replace("](", "] (")


def _uri(path: str) -> str:
    path = repository_path(path)
    if Path(path).is_absolute():
        return Path(path).as_uri()
    # GitHub refuses a scheme other than the checkout's, so a URL becomes a relative path.
    return quote(os.fsencode(path.replace("://", "/", 1)), safe="/")


def _run_properties(run: RunFacts) -> dict[str, Any]:
    return {
        "config": run.settings.policy.config,
        "profile": run.settings.profile,
        "files": run.summary.verdicts.total(),
        "skipped": run.summary.skipped,
        "waived": run.summary.waived,
        "ignored": run.summary.ignored,
    }
