"""From findings to verdicts, actions and exit codes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from textlayer.model.findings import Action, Finding, Verdict
from textlayer.model.report import PageReport

_ACTIONS = tuple(Action)
EXIT_CODES = {Verdict.PASS: 0, Verdict.WARN: 0, Verdict.FAIL: 1, Verdict.ERROR: 2}


def verdict_of(findings: Iterable[Finding]) -> Verdict:
    return Verdict.worst(finding.severity.verdict for finding in findings)


def page_action(findings: Sequence[Finding], characters: int) -> Action:
    """The heaviest remedy that any finding calls for."""
    actions = (finding.action for finding in findings if finding.action)
    return max(actions, key=_ACTIONS.index, default=Action.EXTRACT if characters else Action.SKIP)


def font_verdicts(pages: Iterable[PageReport]) -> defaultdict[str | None, Verdict]:
    verdicts: defaultdict[str | None, Verdict] = defaultdict(lambda: Verdict.PASS)
    for page in pages:
        for finding in page.findings:
            font = finding.font_id
            verdicts[font] = Verdict.worst([verdicts[font], finding.severity.verdict])
    return verdicts
