"""A note to whoever sent the files: which pages, what is wrong, and what to send instead."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from textlayer.model.findings import Action, Blame
from textlayer.model.page_ranges import named_pages
from textlayer.model.report import Report, with_members
from textlayer.report.escaping import visible
from textlayer.report.faults import Fault, faults_of
from textlayer.report.formats import RunFacts

MAX_POINTS = 4  # for each file; the gravest are enough to ask for a better one

_AGAIN = "the file again"
# The causes of an unchecked file that its sender can mend, going by textlayer's own messages.
_UNOPENED = (
    (r"locked|password", "It is protected by a password.", "a copy with no password"),
    (r"truncated|is empty", "It arrived incomplete.", _AGAIN),
    (r"not a PDF", "It is not really a PDF, despite its name.", _AGAIN),
    (r"damaged", "It is damaged, so I cannot read all of it.", _AGAIN),
)


@dataclass(frozen=True)
class _Request:
    name: str
    points: tuple[str, ...]
    wanted: tuple[str, ...]
    urgent: bool


def sender_note(reports: Iterable[Report], run: RunFacts) -> Iterator[str]:
    requests, unchecked, files = [], [], 0
    for sent in reports:
        files += 1
        for report in with_members(sent):
            if request := _request(report):
                requests.append(request)
            if report.error and not _unopened(report):
                unchecked.append(visible(f"Could not check {report.path}: {report.error}."))
    if unchecked:
        yield "[For you, not for the sender]\n" + "\n".join(unchecked) + "\n"
    if requests:
        yield "\n" * bool(unchecked) + _letter(requests, files)
    elif not unchecked:
        yield "There is nothing to ask of the sender.\n"


def note_on(report: Report) -> str | None:
    """The note on one file, if its sender can help."""
    request = _request(report)
    return _letter([request], 1) if request else None


def _request(report: Report) -> _Request | None:
    faults = [fault for fault in faults_of(report) if _concerns_sender(fault)]
    faults = ([fault for fault in faults if fault.fails] or faults)[:MAX_POINTS]
    points = [_where(fault, report) + fault.rule.in_plain_words for fault in faults]
    wanted = [fault.rule.ask_for for fault in faults if fault.rule.ask_for]
    if unopened := _unopened(report):
        points.insert(0, unopened[0])
        wanted.insert(0, unopened[1])
    if not points:
        return None
    # The folders are the recipient's own business.
    name = "the PDF" if report.path == "-" else f'"{visible(PurePath(report.path).name)}"'
    urgent = bool(unopened) or faults[0].fails
    return _Request(name, tuple(dict.fromkeys(points)), tuple(dict.fromkeys(wanted)), urgent)


def _concerns_sender(fault: Fault) -> bool:
    """A small flaw that a better extractor does not have is the recipient's own affair."""
    rule = fault.rule
    own_affair = fault.gravest.blame is Blame.EXTRACTOR and rule.action is not Action.REPLACE
    return bool(rule.ask_for) and (fault.fails or not own_affair)


def _unopened(report: Report) -> tuple[str, str] | None:
    matching = (entry[1:] for entry in _UNOPENED if re.search(entry[0], report.error or ""))
    return next(matching, None)


def _where(fault: Fault, report: Report) -> str:
    if not fault.pages or report.page_count == 1:
        return ""
    if len(fault.pages) == report.page_count:
        return "Every page: "
    return f"{named_pages(fault.pages, in_words=True).capitalize()}: "


def _letter(requests: Sequence[_Request], files: int) -> str:
    """Paragraphs are not wrapped, since mail programs do that."""
    urgent = any(request.urgent for request in requests)
    if files == len(requests) == 1:
        (request,) = requests
        trouble = "I cannot use it as it is" if urgent else "I can use it, but noticed this"
        body = [f"Thank you for sending {request.name}. {trouble}:", _bullets(request.points)]
        body.append(_question(request))
    else:
        extent = "one of them" if len(requests) == 1 else f"{len(requests):,} of them"
        trouble = "I ran into trouble with" if urgent else "I noticed something in"
        body = [f"Thank you for sending the files. {trouble} {extent}."]
        shared = len({_question(request) for request in requests}) == 1
        for request in requests:
            question = "" if shared else f"\n{_question(request)}"
            body.append(f"{request.name}\n{_bullets(request.points)}{question}")
        if shared:
            body.append(_question(requests[0], each=len(requests) > 1))
    return "\n\n".join(["Hello,", *body, "Many thanks."]) + "\n"


def _bullets(points: Sequence[str]) -> str:
    return "\n".join(f"- {point}" for point in points)


def _question(request: _Request, each: bool = False) -> str:
    opening = "Could you please send" if request.urgent else "If you can, please send"
    sentence = (
        f"{opening}{', for each,' * each} {request.wanted[0]}{'?' if request.urgent else '.'}"
    )
    return " ".join([sentence, *(f"It would also help to have {w}." for w in request.wanted[1:2])])
