"""The report on a file. Its JSON form is these fields, by these names.

Workers fill in the measurements and raw findings. Verdicts and actions stay at their defaults,
which pass nothing, until `decide/report.py` sets them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypedDict

from textlayer.model.conversion_report import ConversionReport
from textlayer.model.errors import Cause, ErrorCode
from textlayer.model.examples import Example
from textlayer.model.extraction import ExtractorReport, PageExtraction
from textlayer.model.findings import Action, Finding, Verdict
from textlayer.model.fonts import FontReport
from textlayer.model.members import Container
from textlayer.model.policy import AppliedPolicy
from textlayer.model.preflight import Preflight

SCHEMA_VERSION = 1


class State(StrEnum):
    """What a page says, before any check of what it shows."""

    TEXT_PRESENT = "text_present"
    REPLACEMENT_CHARACTERS = "replacement_characters"
    IMAGE_WITHOUT_TEXT = "image_without_text"
    EMPTY = "empty"


@dataclass(frozen=True)
class PageReport:
    number: int
    state: State
    verdict: Verdict = Verdict.ERROR
    action: Action = Action.REVIEW
    characters: int = 0
    """With each run of white space counted as one."""
    image_refs: int = 0
    printable_ratio: float = 1.0
    paragraphs: int = 0
    """Those of more than 20 characters."""
    findings: tuple[Finding, ...] = ()
    verified_share: float = 0.0
    """The share of the text whose glyphs were seen to have the shapes that they claim."""
    costly_checks: tuple[str, ...] = ()
    """Why the page was rendered, if it was."""
    error: str | None = None
    superseded: tuple[Finding, ...] = ()
    """Vaguer findings that one of `findings` explains. They count only if that one is ignored."""
    coverage: float | None = None
    """From `verify`: the share of the page's trusted text that is in the output."""
    accepted: tuple[Finding, ...] = ()
    """Faults that the settings waive or ignore. They count for `action`, but not for `verdict`."""
    error_code: ErrorCode | None = None
    error_detail: str | None = None
    """The end of `error`, where that quotes the file or a library."""
    languages: tuple[str, ...] = ()
    """A guess from the page's letters, for the OCR command's models. English is left out."""
    extractors: tuple[PageExtraction, ...] = ()
    """Those that were tried, with `--extractor`."""
    switch_to: str | None = None
    """With `--extractor`: one that does better on this page, so that it needs no OCR."""


@dataclass(frozen=True)
class Density:
    mean_characters: float
    median_characters: float
    non_empty_share: float
    longest_low_run: int
    """The most pages in a row that are under the floor."""
    paragraphs: int
    expected_paragraphs: int
    floor: float


@dataclass(frozen=True)
class Contents:
    """What a page holds, or a document as the sum of its checked pages."""

    characters: int = 0
    invisible_characters: int = 0
    images: int = 0
    pages_with_drawings: int = 0
    annotations: int = 0
    form_fields: int = 0
    form_xobjects: int = 0
    scripts: int = 0
    """JavaScript actions. They are counted, never run."""


@dataclass(frozen=True)
class Inventory(Contents):
    """Where a document's content lives."""

    embedded_files: tuple[str, ...] = ()
    optional_content_groups: int = 0
    bookmarks: int = 0
    tagged: bool = False
    encryption: str | None = None
    producer: str | None = None
    signed: bool = False
    has_form: bool = False
    """Fields or an XFA form, whether or not a page shows them."""


@dataclass(frozen=True)
class Report:
    schema: int = field(default=SCHEMA_VERSION, kw_only=True)
    path: str
    verdict: Verdict = Verdict.ERROR
    error: str | None = None
    findings: tuple[Finding, ...] = ()
    """Those about the whole file. Each page has its own."""
    page_count: int = 0
    partial: bool = False
    """Whether only some of the pages were asked for."""
    pages: tuple[PageReport, ...] = ()
    fonts: tuple[FontReport, ...] = ()
    density: Density | None = None
    inventory: Inventory | None = None
    members: tuple["Report", ...] = ()
    """What was checked inside a `container`. Each path is this one, then `!` and a name."""
    policy: AppliedPolicy = field(default_factory=AppliedPolicy)
    ocr_command: str | None = None
    """The shell command that mends the pages whose action is `ocr`, with OCRmyPDF."""
    sha256: str | None = None
    """The file's hash. It is taken only for waivers, a baseline or a word count."""
    preflight: Preflight | None = None
    """With the translation profile."""
    examples: tuple[Example, ...] = ()
    """Only where the settings ask for them, as the HTML report does."""
    conversion: ConversionReport | None = None
    """From `verify`, whose verdicts and findings are about the output."""
    resume_key: str | None = None
    """A digest of the file's size and times, the settings and the version, for `--resume`."""
    accepted: tuple[Finding, ...] = ()
    """Faults of the whole file that the settings waive or ignore."""
    error_code: ErrorCode | None = None
    error_detail: str | None = None
    """The end of `error`, where that quotes the file or a library."""
    extractors: tuple[ExtractorReport, ...] = ()
    """Those that were tried, with `--extractor`."""
    recommended_extractor: str | None = None
    """With `--extractor all`: the one with the fewest failed pages, then the fewest warned."""
    container: Container | None = None
    """What it is, if it holds other files. Only a portfolio has pages of its own."""
    other_files: tuple[str, ...] = ()
    """The paths of the files in it that are not PDFs, and were neither checked nor counted."""
    duplicate_of: str | None = None
    """Where words are counted: the path of an earlier file of the run that has the same bytes."""


class ErrorFields(TypedDict):
    error: str
    error_code: ErrorCode
    error_detail: str | None


def error_fields(cause: Cause) -> ErrorFields:
    return {"error": str(cause), "error_code": cause.code, "error_detail": cause.detail}


def cause_in(part: Report | PageReport) -> Cause | None:
    """The inverse of `error_fields`."""
    if part.error is None:
        return None
    message = part.error.removesuffix(f" ({part.error_detail})")
    return Cause(part.error_code or ErrorCode.INTERNAL, message, part.error_detail)


def unchecked(path: str, cause: Cause) -> Report:
    return Report(path, **error_fields(cause))


def all_findings(report: Report) -> list[Finding]:
    return [*report.findings, *(finding for page in report.pages for finding in page.findings)]


def pages_by_rule(pages: Iterable[PageReport]) -> defaultdict[str, list[int]]:
    """For each rule, the numbers of those that have a finding of it."""
    numbers = defaultdict(list)
    for page in pages:
        for rule in {finding.rule for finding in page.findings}:
            numbers[rule].append(page.number)
    return numbers


def with_members(report: Report) -> Iterator[Report]:
    yield report
    for member in report.members:
        yield from with_members(member)


def member_cause(report: Report) -> Cause | None:
    """The error that a container takes over from the first member that has one."""
    inside = (part for member in report.members for part in with_members(member))
    cause = next(filter(None, map(own_cause, inside)), None)
    return cause and cause.at("a file inside it")


def own_cause(report: Report) -> Cause | None:
    cause = cause_in(report)
    return cause if cause and cause != member_cause(report) else None


def is_wrapper(report: Report) -> bool:
    """Whether it is an archive, email or folder with nothing to say but what it holds."""
    return bool(report.container) and not (report.pages or own_cause(report))


def files_in(report: Report) -> Iterator[Report]:
    """What a person takes for the files that were checked: all of its parts but the wrappers."""
    return (part for part in with_members(report) if not is_wrapper(part))


def name_inside(report: Report, path: str) -> str:
    """The path of one of its members or other files, less its own."""
    return path.removeprefix(report.path).lstrip("!/\\")
