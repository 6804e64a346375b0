"""Applies a team's policy to a finished report.

It comes after the checks, so ignoring one rule never blinds another that builds on it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from textlayer.config.policy import Policy, Waiver
from textlayer.config.profiles import PRESETS
from textlayer.config.settings import Settings
from textlayer.decide.superseding import split_superseded
from textlayer.decide.verdicts import font_verdicts, page_action, verdict_of
from textlayer.model.findings import Finding, Severity, Verdict
from textlayer.model.no_content import without_content
from textlayer.model.policy import AppliedPolicy, WaivedFinding
from textlayer.model.report import PageReport, Report


def apply_policy(report: Report, settings: Settings) -> Report:
    """It may be applied again once findings have been added."""
    return _applied(report, settings, settings.policy.ignored_in(report.path), report.sha256)


def _applied(
    report: Report, settings: Settings, ignore: frozenset[str], sha256: str | None
) -> Report:
    """The PDFs inside a portfolio go by its path and hash, since a sender chose their names."""
    policy = settings.policy
    editor = _Editor(
        ignore,
        {**PRESETS[settings.profile].severities, **policy.severity},
        [waiver for waiver in policy.waivers if waiver.sha256 == sha256],
        report.policy.ignored,
        list(report.policy.waived),
    )
    members = tuple(_applied(member, settings, ignore, sha256) for member in report.members)
    if editor.ignore or editor.severities or editor.waivers:
        report = editor.report(report)
    return replace(
        report,
        verdict=Verdict.worst([_file_verdict(report, policy), *(m.verdict for m in members)]),
        members=members,
        pages=tuple(map(_without_stray_quotes, report.pages)),
        policy=AppliedPolicy(
            config=policy.config,
            profile=settings.profile,
            fail_on=policy.fail_on,
            tolerated_share=policy.tolerated_share,
            ignored=editor.ignored,
            waived=tuple(editor.waived),
        ),
    )


def _file_verdict(report: Report, policy: Policy) -> Verdict:
    own, pages = verdict_of(report.findings), [page.verdict for page in report.pages]
    if report.verdict is Verdict.ERROR or Verdict.ERROR in pages:
        return Verdict.ERROR
    failing = sum(map(policy.fail_on.fails, pages))
    if policy.fail_on.fails(own) or (failing and failing / len(pages) > policy.tolerated_share):
        return Verdict.FAIL
    return Verdict.PASS if Verdict.worst([own, *pages]) is Verdict.PASS else Verdict.WARN


def _without_stray_quotes(page: PageReport) -> PageReport:
    """A vaguer finding may quote what the exact one holds back, such as redacted words."""
    return replace(page, superseded=without_content(page.superseded)) if page.superseded else page


@dataclass
class _Editor:
    """Drops, reweighs and waives the findings of one file, and keeps count."""

    ignore: frozenset[str]
    severities: Mapping[str, Severity]
    waivers: Sequence[Waiver]
    ignored: int
    waived: list[WaivedFinding]

    def report(self, report: Report) -> Report:
        findings = self._unwaived(self._chosen(report.findings, ()), None)
        pages = tuple(map(self._page, report.pages))
        verdicts = font_verdicts(pages)
        fonts = tuple(replace(font, verdict=verdicts[font.id]) for font in report.fonts)
        return replace(report, findings=findings, pages=pages, fonts=fonts)

    def _page(self, page: PageReport) -> PageReport:
        if not page.findings:
            return page
        telling, superseded = split_superseded(self._chosen(page.findings, page.superseded))
        findings = self._unwaived(telling, page.number)
        page = replace(page, findings=findings, superseded=superseded)
        if page.verdict is Verdict.ERROR:
            return page
        action = page_action(findings, page.characters)
        return replace(page, verdict=verdict_of(findings), action=action)

    def _chosen(self, findings: Sequence[Finding], superseded: Sequence[Finding]) -> list[Finding]:
        chosen = []
        for finding in (*findings, *superseded):
            kept = None if finding.rule in self.ignore else self._reweighed(finding)
            if kept:
                chosen.append(kept)
            if finding in findings and _matters(finding) and not (kept and _matters(kept)):
                self.ignored += 1
        return chosen

    def _reweighed(self, finding: Finding) -> Finding:
        from textlayer.rules import rule_texts

        severity = self.severities.get(finding.rule, finding.severity)
        if severity is finding.severity:
            return finding
        rule = rule_texts()[finding.rule]
        # From a rule that can fail a page, a note says that it found no fault.
        if rule.action and not _matters(finding):
            return finding
        return replace(finding, severity=severity, action=rule.action_for(severity))

    def _unwaived(self, findings: Sequence[Finding], page: int | None) -> tuple[Finding, ...]:
        kept = []
        for finding in findings:
            if waiver := next((w for w in self.waivers if w.covers(finding.rule, page)), None):
                self.waived.append(
                    WaivedFinding(finding.rule, finding.severity, page, waiver.reason)
                )
            else:
                kept.append(finding)
        return tuple(kept)


def _matters(finding: Finding) -> bool:
    return finding.severity is not Severity.INFO
