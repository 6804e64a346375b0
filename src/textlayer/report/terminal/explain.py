"""What `textlayer explain` prints."""

from rich.console import Console

from textlayer.report.plain_words import with_blame
from textlayer.report.terminal.style import heading, labelled
from textlayer.rules import all_rules, rule_named

FAMILIES = {
    "wrong": "Text that copies wrongly",
    "missing": "Text that is shown but does not copy",
    "hidden": "Text that copies but is not shown",
    "file": "The file as a whole",
    "output": "A converter's output",
}


def print_rule_list(console: Console) -> None:
    rules = all_rules().values()
    width = max(len(rule.name) for rule in rules)
    for family, title in FAMILIES.items():
        console.print(title, style="bold")
        members = (rule for rule in rules if rule.family == family)
        console.print(labelled((rule.name.ljust(width), rule.summary) for rule in members))
        console.print()
    console.print("For more on one of them: textlayer explain RULE")


def print_rule(console: Console, name: str) -> None:
    rule = rule_named(name)
    console.print(rule.name, style="bold")
    console.print(rule.summary)
    console.print(heading("Why it matters"))
    console.print(with_blame(rule.why, rule.blame))
    console.print(heading("What to do"))
    console.print(rule.remedy)
