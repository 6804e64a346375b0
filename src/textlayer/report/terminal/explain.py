"""What `textlayer explain` prints."""

from rich.console import Console

from textlayer.report.plain_words import with_blame
from textlayer.report.terminal.style import heading, labelled
from textlayer.rules import rule_named, rule_texts


def print_rule_list(console: Console) -> None:
    console.print(labelled((rule.name, rule.summary) for rule in rule_texts().values()))
    console.print("\nFor more on one of them: textlayer explain RULE")


def print_rule(console: Console, name: str) -> None:
    rule = rule_named(name)
    console.print(rule.name, style="bold")
    console.print(rule.summary)
    heading(console, "Why it matters")
    console.print(with_blame(rule.why, rule.blame))
    heading(console, "What to do")
    console.print(rule.remedy)
