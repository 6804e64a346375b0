"""Writes the docs that are made from the code: the rule reference and the JSON Schema."""

import json
from pathlib import Path

from pydantic import TypeAdapter

from textlayer import Report
from textlayer.report.terminal.explain import FAMILIES
from textlayer.rules import all_rules

DOCS = Path(__file__).parents[1] / "docs"


def rule_reference() -> str:
    lines = [
        "# Rules\n",
        "`textlayer explain RULE` says why each matters, and what to do. The last column is the",
        "`action` of a page that the rule fails. tools/write_reference.py writes this page.",
    ]
    for family, title in FAMILIES.items():
        lines.append(f"\n## {title}\n\n| Rule | Meaning | Action |\n|-|-|-|")
        rules = (rule for rule in all_rules().values() if rule.family == family)
        lines += (f"| `{rule.name}` | {rule.summary} | {rule.action or ''} |" for rule in rules)
    return "\n".join(lines) + "\n"


def json_schema() -> str:
    schema = TypeAdapter(Report).json_schema(mode="serialization")
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | schema, indent=1) + "\n"


PAGES = {"rules.md": rule_reference, "report.schema.json": json_schema}

if __name__ == "__main__":
    for name, make in PAGES.items():
        (DOCS / name).write_text(make(), encoding="utf-8", newline="\n")
