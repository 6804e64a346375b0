"""A note to whoever sent the files: which pages, what is wrong, and what to send instead."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from textlayer.decide.advice import Advice, advise
from textlayer.decide.steps import SENDERS_FAULTS
from textlayer.model.page_ranges import listed_pages
from textlayer.model.report import Report, is_wrapper, own_cause
from textlayer.report.escaping import visible
from textlayer.report.formats import RunFacts
from textlayer.report.plain_words import named_parts


@dataclass(frozen=True)
class _Request:
    name: str
    points: tuple[str, ...]
    wanted: tuple[str, ...]
    urgent: bool


class Letter:
    """One note on any number of files."""

    def __init__(self) -> None:
        self._requests: list[_Request] = []
        self._files = 0

    def add(self, report: Report, advice: Advice, sent: Report, names: Sequence[str]) -> None:
        """`sent` is the file, or the outermost that holds it. `names` are from `named_parts`."""
        self._files += report is sent or not sent.pages  # a portfolio was sent as one
        if advice.requests:
            self._requests.append(_request(report, advice, names))

    @property
    def text(self) -> str | None:
        """None if the sender cannot help."""
        return _letter(self._requests, self._files) if self._requests else None


def sender_note(reports: Iterable[Report], run: RunFacts) -> Iterator[str]:
    letter = Letter()
    own: list[str] = []
    for sent in reports:
        for report, names in named_parts(sent):
            if not is_wrapper(report):
                advice = advise(report)
                letter.add(report, advice, sent, names)
                own += _own_business(report, advice)
    if own:
        yield "[For you, not for the sender]\n" + "\n".join(map(visible, own)) + "\n"
    if text := letter.text:
        yield "\n" * bool(own) + text
    elif not own:
        yield "There is nothing to ask of the sender.\n"


def note_on(report: Report, advice: Advice, names: Sequence[str]) -> str | None:
    """The note on one file, if its sender can help."""
    return _letter([_request(report, advice, names)], 1) if advice.requests else None


def _own_business(report: Report, advice: Advice) -> Iterator[str]:
    """What stops the file, and is beyond its sender."""
    if own_cause(report) and report.error_code not in SENDERS_FAULTS:
        yield f"Could not check {report.path}: {report.error}."
    for fault in advice.faults:
        if fault.fails and not fault.rule.ask_for and (step := fault.example.step):
            where = _where(fault.pages, report)
            yield f"{report.path}: {where}{fault.rule.in_plain_words} {step.words}"


def _request(report: Report, advice: Advice, names: Sequence[str]) -> _Request:
    # The folders are the recipient's own business.
    name = "/".join(reversed(names[:-1])) or PurePath(report.path).name
    return _Request(
        "the PDF" if report.path == "-" else f'"{visible(name)}"',
        tuple(dict.fromkeys(_where(r.pages, report) + r.problem for r in advice.requests)),
        tuple(dict.fromkeys(request.ask_for for request in advice.requests)),
        any(request.urgent for request in advice.requests),
    )


def _where(pages: Sequence[int], report: Report) -> str:
    """The sender has no other report, so the list is never cut short."""
    if not pages or report.page_count == 1:
        return ""
    if len(pages) == report.page_count:
        return "Every page: "
    return f"Page{'s' * (len(pages) > 1)} {listed_pages(pages, len(pages), in_words=True)}: "


def _letter(requests: Sequence[_Request], files: int) -> str:
    """Paragraphs are not wrapped, since mail programs do that."""
    urgent = any(request.urgent for request in requests)
    if files == len(requests) == 1:
        (request,) = requests
        trouble = "I cannot use it as it is" if urgent else "I noticed this in it"
        body = [f"Thank you for sending {request.name}. {trouble}:", _bullets(request.points)]
        body.append(_question(request))
    else:
        extent = "one of them" if len(requests) == 1 else f"{len(requests):,} of them"
        trouble = "I ran into trouble with" if urgent else "I noticed something in"
        body = [f"Thank you for sending the files. {trouble} {extent}."]
        shared = len({_question(request) for request in requests}) == 1
        alike: defaultdict[_Request, list[str]] = defaultdict(list)
        for request in requests:
            alike[replace(request, name="")].append(request.name)
        for request, names in alike.items():
            question = "" if shared else f"\n{_question(request, each=len(names) > 1)}"
            body.append(f"{', '.join(names)}\n{_bullets(request.points)}{question}")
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
    return " ".join([sentence, *(f"It would also help to have {w}." for w in request.wanted[1:])])
