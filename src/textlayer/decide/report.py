"""The one step from a report of raw findings to one with verdicts. It runs in the parent."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from textlayer.config.settings import Settings
from textlayer.decide.ocr_command import ocr_command
from textlayer.decide.policy import FilePolicy
from textlayer.decide.preflight import with_checklist
from textlayer.decide.severity import verdict_of
from textlayer.decide.verdicts import (
    file_verdict,
    font_verdicts,
    is_failure,
    needs_ocr,
    page_action,
    with_pages_concerned,
)
from textlayer.model.findings import Action, Finding, Verdict
from textlayer.model.no_content import without_content
from textlayer.model.report import PageReport, Report


def decide(raw: Report, settings: Settings, sent: Report | None = None) -> Report:
    """`sent` is the outermost file, where `raw` is on a PDF inside it."""
    sent = sent or raw
    policy = FilePolicy(settings, raw, sent)
    own = policy.sort(raw.findings, None)
    file_failures: defaultdict[int, list[Finding]] = defaultdict(list)
    for finding, numbers in with_pages_concerned((*own.counted, *own.accepted), raw):
        if is_failure(finding, settings.policy.fail_on):
            for number in numbers:
                file_failures[number].append(finding)
    pages = tuple(_page(page, policy, file_failures[page.number]) for page in raw.pages)
    fonts = font_verdicts(pages)
    report = replace(
        raw,
        findings=own.counted,
        accepted=own.accepted,
        pages=pages,
        fonts=tuple(replace(font, verdict=fonts[font.id]) for font in raw.fonts),
        members=tuple(decide(member, settings, sent) for member in raw.members),
        policy=policy.applied(),
    )
    return replace(
        report,
        verdict=file_verdict(report, settings.preflight),
        ocr_command=ocr_command(report, list(filter(needs_ocr, pages)), settings),
        preflight=raw.preflight and with_checklist(report, raw.preflight),
    )


def _page(page: PageReport, policy: FilePolicy, file_failures: Sequence[Finding]) -> PageReport:
    """The verdict goes by what the settings count, and the action by all that is true."""
    if page.error:
        return replace(page, verdict=Verdict.ERROR, action=Action.REVIEW)
    counted, accepted, superseded = policy.sort(page.findings, page.number)
    return replace(
        page,
        verdict=verdict_of(counted),
        action=page_action([*counted, *accepted, *file_failures], page.characters),
        findings=counted,
        accepted=accepted,
        # A vaguer finding may quote what the exact one holds back.
        superseded=without_content(superseded),
    )
