"""From findings to verdicts, actions and exit codes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from textlayer.model.findings import Action, Finding, Severity, Verdict
from textlayer.model.report import PageReport

Findings = tuple[Finding, ...]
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


def most_telling(findings: Sequence[Finding]) -> tuple[Findings, Findings]:
    """The gravest first, and apart from them those that a more exact finding explains."""
    from textlayer.rules import all_rules

    rules = all_rules()
    explaining = [finding for finding in findings if rules[finding.rule].supersedes]
    failed_fonts = {
        finding.font_id
        for finding in findings
        if finding.severity is Severity.ERROR and not rules[finding.rule].incidental
    }
    kept: list[Finding] = []
    superseded: list[Finding] = []
    for finding in sorted(findings, key=lambda f: (-f.severity.rank, -(f.share or 0))):
        explained = any(
            finding.rule in rules[other.rule].supersedes
            and other.font_id in (None, finding.font_id)
            and other.severity.rank >= finding.severity.rank
            for other in explaining
        )
        explained |= rules[finding.rule].incidental and finding.font_id in failed_fonts
        (superseded if explained else kept).append(finding)
    return tuple(kept), tuple(superseded)
