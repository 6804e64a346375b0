"""The page viewer: one page, large, beside the text that copying gives."""

import threading
from functools import partial
from http import HTTPStatus
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from textlayer.config.settings import Settings
from textlayer.decide.advice import Advice, advise
from textlayer.decide.faults import Fault, Occurrence
from textlayer.inputs.sources import Input
from textlayer.model.errors import Cause, UnreadableError
from textlayer.model.findings import Finding, Verdict
from textlayer.model.page_view import PageView
from textlayer.model.report import Report, cause_in, name_inside, unchecked, with_members
from textlayer.report.html.entries import entry_id
from textlayer.report.plain_words import error_sentence
from textlayer.serve.api import while_connected
from textlayer.serve.rendering import html_page
from textlayer.serve.service import check_of, service_of
from textlayer.serve.site import redirect
from textlayer.workers.unpacking import member_input
from textlayer.workers.viewing import fetch_view


class PageFault(NamedTuple):
    fault: Fault
    gravest: Occurrence
    findings: list[Finding]


class Subject(NamedTuple):
    """The PDF that is being viewed."""

    sent: Report
    """On the upload, which is the PDF or holds it."""
    report: Report
    advice: Advice

    @property
    def name(self) -> str:
        for holder in with_members(self.sent):
            if any(member is self.report for member in holder.members):
                return name_inside(holder, self.report.path)
        return self.report.path


async def view(request: Request) -> Response:
    check = check_of(request)
    if not await check.is_done():
        return redirect(check.address)
    given, inner = request.path_params["given"], request.path_params["inner"]
    if not 0 < given <= len(check.batch.uploads):
        raise _no_such("file")
    upload = check.batch.uploads[given - 1]
    subject = await run_in_threadpool(lambda: _subject(upload.report(), inner))
    address = f"{check.address}/files/{given}-{inner}/pages"
    verdicts = subject.advice.page_verdicts
    bad = [number for number, verdict in verdicts.items() if verdict is not Verdict.PASS]
    if (number := request.path_params.get("number")) is None:
        asked = request.query_params.get("page", "")[:9]
        return redirect(f"{address}/{int(asked) if asked.isdecimal() else (bad or [1])[0]}")
    if number not in verdicts:
        raise _no_such("page")

    faults = _faults_on(number, subject.advice)
    settings = check.batch.settings_for(upload)
    work = partial(_fetch, upload.source, subject, settings, number, faults)
    view = await while_connected(request, service_of(request).scheduler.run(work))
    page = partial(
        html_page,
        "viewer.html",
        check=check,
        address=address,
        report=subject.report,
        name=subject.name,
        entry_id=entry_id(given, inner),
        number=number,
        verdict=verdicts[number],
        faults=faults,
        view=view if isinstance(view, PageView) else None,
        cause=None if isinstance(view, PageView) else error_sentence(unchecked("", view)),
        earlier=max((n for n in bad if n < number), default=None),
        later=min((n for n in bad if n > number), default=None),
    )
    return await run_in_threadpool(page)


def _subject(sent: Report, inner: int) -> Subject:
    parts = list(with_members(sent))
    if not 0 < inner <= len(parts):
        raise _no_such("file")
    return Subject(sent, parts[inner - 1], advise(parts[inner - 1]))


def _faults_on(number: int, advice: Advice) -> list[PageFault]:
    """The gravest on this page first."""
    faults = []
    for fault in advice.faults:
        here = [o for o in fault.occurrences if number in o.concerned]
        if here and advice.page_verdicts[number] is not Verdict.PASS:
            gravest = max(here, key=lambda o: (o.finding.severity.rank, o.finding.share or 0))
            faults.append(PageFault(fault, gravest, [o.finding for o in here]))
    return sorted(faults, key=lambda fault: -fault.gravest.finding.severity.rank)


def _fetch(
    source: Input,
    subject: Subject,
    settings: Settings,
    number: int,
    faults: list[PageFault],
    cancelled: threading.Event,
) -> PageView | Cause:
    if cause := cause_in(subject.report.pages[number - 1]):  # it would only hang or crash again
        return cause
    try:
        source = member_input(source, subject.sent, subject.report.path, settings, cancelled)
        own = settings.for_file(source.path)
        return fetch_view(source, own, number, [f.findings for f in faults], cancelled)
    except UnreadableError as error:
        return error.cause


def _no_such(thing: str) -> HTTPException:
    return HTTPException(HTTPStatus.NOT_FOUND, f"There is no such {thing}.")


_FILE = "/checks/{id}/files/{given:int}-{inner:int}"
ROUTES = [Route(_FILE + "/pages", view), Route(_FILE + "/pages/{number:int}", view)]
