"""The sentences that several formats share."""

import re
from collections.abc import Iterator, Sequence

from textlayer.decide.steps import Step
from textlayer.model.errors import ErrorCode
from textlayer.model.findings import Blame
from textlayer.model.page_ranges import named_pages
from textlayer.model.report import PageReport, Report, name_inside

_BLAMES = {
    Blame.FILE: "The fault is in the file: every extractor meets it.",
    Blame.EXTRACTOR: "This depends on the extractor: some get it right.",
}
# In place of the messages that tell a programmer what to type.
_PLAIN_ERRORS = {
    ErrorCode.PASSWORD_NEEDED: "It is protected by a password.",
    ErrorCode.TIMEOUT: "Reading it took too long.",
}
_OPTION = re.compile(r" \(--[a-z-]+\)")  # how a message names the option that sets its limit


def error_sentence(part: Report | PageReport) -> str:
    """Why it was not checked, for a reader who has no command line."""
    if part.error_code in _PLAIN_ERRORS:
        return _PLAIN_ERRORS[part.error_code]
    error = _OPTION.sub("", part.error or "")
    return f"{error[:1].upper()}{error[1:]}."


def named_parts(report: Report, names: Sequence[str] = ()) -> Iterator[tuple[Report, list[str]]]:
    """As `with_members`, each with its own name and then its holders', from the inside out."""
    yield report, (own := list(names or [report.path]))
    for member in report.members:
        yield from named_parts(member, [name_inside(report, member.path), *own])


def with_blame(text: str, blame: Blame | None) -> str:
    return f"{text} {_BLAMES[blame]}" if blame else text


def on_pages(sentence: str, pages: Sequence[int], report: Report) -> str:
    """Led by its pages, unless it holds for the whole file."""
    if not pages or len(pages) == report.page_count:
        return sentence
    return f"{named_pages(pages).capitalize()}: {sentence}"


def step_sentence(step: Step, report: Report) -> str:
    return on_pages(step.words, step.pages, report)
