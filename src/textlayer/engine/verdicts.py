"""From findings to verdicts, actions and exit codes."""

from collections.abc import Iterable, Sequence

from textlayer.model.findings import Action, Finding, Verdict

_ACTIONS = tuple(Action)
EXIT_CODES = {Verdict.PASS: 0, Verdict.WARN: 0, Verdict.FAIL: 1, Verdict.ERROR: 2}


def verdict_of(findings: Iterable[Finding]) -> Verdict:
    return Verdict.worst(finding.severity.verdict for finding in findings)


def page_action(findings: Sequence[Finding], characters: int) -> Action:
    """The heaviest remedy that any finding calls for."""
    actions = (finding.action for finding in findings if finding.action)
    return max(actions, key=_ACTIONS.index, default=Action.EXTRACT if characters else Action.SKIP)
