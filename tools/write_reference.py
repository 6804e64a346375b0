"""Writes the docs that are made from the code: the rule reference and the JSON Schema."""

import json
from pathlib import Path

from pydantic import TypeAdapter

from textlayer import Report
from textlayer.report.plain_words import with_blame
from textlayer.rules import all_rules

DOCS = Path(__file__).parents[1] / "docs"


def rule_reference() -> str:
    rules = all_rules().values()
    lines = [
        "# Rules\n",
        "`textlayer explain RULE` prints the same text. `python tools/write_reference.py` writes",
        "this page from the rules.\n",
        "| Rule | Meaning |\n|-|-|",
        *(f"| [`{rule.name}`](#{rule.name}) | {rule.summary} |" for rule in rules),
    ]
    for rule in rules:
        why = with_blame(rule.why, rule.blame)
        lines.append(f"\n## {rule.name}\n\n{rule.summary} {why}\n\n**What to do.** {rule.remedy}")
    return "\n".join(lines) + "\n"


def json_schema() -> str:
    schema = TypeAdapter(Report).json_schema(mode="serialization")
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | schema, indent=1) + "\n"


PAGES = {"rules.md": rule_reference, "report.schema.json": json_schema}

if __name__ == "__main__":
    for name, make in PAGES.items():
        (DOCS / name).write_text(make(), encoding="utf-8", newline="\n")
