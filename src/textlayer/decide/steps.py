"""What to do about a fault, or about a file that could not be checked."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from textlayer.decide.verdicts import needs_ocr
from textlayer.model.errors import ErrorCode
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.preflight import Topic
from textlayer.model.report import PageReport
from textlayer.rules import all_rules
from textlayer.rules._rule import ORIGINAL, Rule


class StepKind(StrEnum):
    """In the order in which to take them."""

    RECHECK = "recheck"
    REPLACE = "replace"
    OCR = "ocr"
    SWITCH = "switch"
    """Use another extractor, or another converter."""
    CORRECT = "correct"
    REVIEW = "review"


@dataclass(frozen=True)
class Step:
    kind: StepKind
    words: str
    """Whole sentences for someone who is no programmer. They do not name the pages."""
    pages: tuple[int, ...] = ()
    """Empty if it concerns the whole file."""
    technical: tuple[Rule, ...] = ()
    """The rules whose `remedy` tells a programmer how to go about it."""
    command: str | None = None


_OCR = "Run text recognition (OCR), or ask for the original file."
_OCR_AND_CONVERT = "Run text recognition (OCR) on the PDF, then convert it again."
_SWITCH = "Get the text out with another program, and compare it with the page."
_SWITCH_CONVERTER = "Try another converter."
_CORRECT = "Correct the text after copying it, or ask for the original file."
_TYPE_IN = "Look at what does not copy, and type in what you need of it."
_COMPARE = "Compare the copied text with the page, and correct what differs."


def step_for(finding: Finding, page: PageReport | None, converted: bool) -> Step:
    """It has no pages yet. Only the step of kind OCR speaks of OCR, since it has the command."""
    rule = all_rules()[finding.rule]
    sent_to_ocr = page is not None and needs_ocr(page)
    if page and sent_to_ocr and _is_mended_by_ocr(finding, page):
        return Step(StepKind.OCR, _OCR_AND_CONVERT if converted else _OCR)
    if finding.action is Action.OCR:  # another fault rules out OCR of this copy
        return Step(StepKind.REPLACE, f"Ask for {rule.ask_for or ORIGINAL}.")
    if finding.action is Action.REPLACE:
        return Step(StepKind.REPLACE, rule.remedy)
    if rule.action is Action.REPLACE or rule.topic is Topic.HIDDEN:
        return Step(StepKind.REVIEW, rule.remedy)
    # A remedy must not ask for OCR where there is none, nor deny the need where there is.
    technical = () if rule.action is Action.OCR or sent_to_ocr else (rule,)
    if finding.blame is Blame.EXTRACTOR and page and page.switch_to:
        return Step(StepKind.SWITCH, f"Get the text out with {page.switch_to}.", (), technical)
    if finding.blame is Blame.EXTRACTOR:
        return Step(StepKind.SWITCH, _SWITCH_CONVERTER if converted else _SWITCH, (), technical)
    if rule.check_conversion and technical:
        return Step(StepKind.REVIEW, rule.remedy)
    if finding.severity is Severity.ERROR:
        return Step(StepKind.CORRECT, _CORRECT, (), technical)
    words = _TYPE_IN if rule.topic is Topic.COMPLETE else _COMPARE
    return Step(StepKind.REVIEW, words, (), technical)


def _is_mended_by_ocr(finding: Finding, page: PageReport) -> bool:
    """OCR for wrong text replaces all of a page's text. OCR for missing text only adds to it."""
    if finding.action is Action.OCR:
        return True
    rules = all_rules()
    causes = {rules[cause.rule].topic for cause in page.findings if cause.action is Action.OCR}
    return Topic.CHARACTERS in causes and rules[finding.rule].topic in (
        Topic.CHARACTERS,
        Topic.READING_ORDER,
    )


def one_remedy(rule: Rule, step: Step | None) -> str:
    """For a format with room for only one. A note has no step."""
    if step:
        return rule.remedy if rule in step.technical else step.words
    return "" if rule.action else rule.remedy  # that rule's remedy is for its faults


class SendersFault(NamedTuple):
    symptom: str
    ask_for: str = "the file again"
    step: str = "Ask for {}, and check the new copy."


_LOCKED = SendersFault(
    "It is protected by a password.",
    "a copy with no password",
    "Check it again with its password, or ask for {}.",
)
_INCOMPLETE = SendersFault("It arrived incomplete.")
_AS_PDF = "the documents as PDF files"
SENDERS_FAULTS = {
    ErrorCode.PASSWORD_NEEDED: _LOCKED,
    ErrorCode.WRONG_PASSWORD: _LOCKED,
    ErrorCode.EMPTY: _INCOMPLETE,
    ErrorCode.TRUNCATED: _INCOMPLETE,
    ErrorCode.NOT_PDF: SendersFault("It is not really a PDF."),
    ErrorCode.OTHER_FORMAT: SendersFault(
        "It is not in a form that I can check.", _AS_PDF, "If you cannot, ask for {}."
    ),
    ErrorCode.NO_PDF: SendersFault(
        "I found no PDF in it.", _AS_PDF, "If you expected any, ask for {}."
    ),
    ErrorCode.DAMAGED: SendersFault("It is damaged, so I cannot read all of it."),
}
"""The causes of an unchecked file that its sender can mend."""

_UNCHECKED = "Do not use the text unchecked."
_OWN_STEPS: dict[ErrorCode | None, str] = {
    ErrorCode.OFFICE_FILE: "Open it in its own program, which can also count its words.",
    ErrorCode.PICTURE: "If you need its text, run text recognition (OCR) or type it in.",
    ErrorCode.OVER_LIMIT: f"{_UNCHECKED} Check it in smaller parts, or have the limit raised.",
    ErrorCode.TIMEOUT: f"{_UNCHECKED} Check it again, or have the time limit raised.",
}
_OTHER_CAUSE = f"{_UNCHECKED} Remove the cause, and check the file again."


def step_for_error(code: ErrorCode | None) -> Step:
    if code and (fault := SENDERS_FAULTS.get(code)):
        return Step(StepKind.RECHECK, fault.step.format(fault.ask_for))
    return Step(StepKind.RECHECK, _OWN_STEPS.get(code, _OTHER_CAUSE))
