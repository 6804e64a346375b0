"""`textlayer explain`."""

from typing import Annotated

import typer


def explain(
    rule: Annotated[str | None, typer.Argument(metavar="RULE", help="A rule's name.")] = None,
) -> None:
    """List the rules, or say what one means and what to do."""
    from textlayer.report.terminal.explain import print_rule, print_rule_list
    from textlayer.report.terminal.style import make_console

    if rule is None:
        print_rule_list(make_console())
    else:
        print_rule(make_console(), rule)
