"""The routes for people: dropping files, following the check, and reading its result."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from secrets import token_urlsafe

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from textlayer.config.profiles import Profile
from textlayer.config.settings import Settings
from textlayer.model.errors import LOCKED, ErrorCode
from textlayer.model.report import Report
from textlayer.report.csv_output import csv_sheet
from textlayer.report.formats import RunFacts
from textlayer.report.html.entries import Listing
from textlayer.report.html.writer import html_report
from textlayer.serve.api import joined
from textlayer.serve.batch import Batch
from textlayer.serve.checks import SENDER_COOKIE, Check
from textlayer.serve.limits import MAX_FILES
from textlayer.serve.progress import progress_of
from textlayer.serve.rendering import html_page
from textlayer.serve.service import Service, check_of, service_of
from textlayer.serve.site import attachment, redirect, small_form
from textlayer.serve.uploads import TOO_MANY, too_large

PATIENCE_SECONDS = 0.6  # a check that ends this soon needs no page of progress
OPTIONS = ("job_size", "lang")


async def start(request: Request) -> Response:
    service = service_of(request)
    sender = _sender(request)
    form = _form(service, service.settings)
    response = html_page("start.html", checks=service.checks.sent_by(sender), **form)
    response.set_cookie(SENDER_COOKIE, sender, httponly=True)
    return response


async def begin(request: Request) -> Response:
    service = service_of(request)
    sender = _sender(request)
    async with service.receive(request, ["file"], OPTIONS) as (folder, form):
        batch = Batch(folder, form.files["file"], _settings(service, form.options))
    address = service.checks.begin(batch, sender).address
    wants_json = request.headers.get("accept") == "application/json"
    response = JSONResponse({"address": address}) if wants_json else redirect(address)
    response.set_cookie(SENDER_COOKIE, sender, httponly=True)
    return response


async def result(request: Request) -> Response:
    check = check_of(request)
    form = _form(service_of(request), check.batch.settings)
    if not await check.is_done(PATIENCE_SECONDS):
        return html_page("progress.html", check=check, progress=progress_of(check.batch), **form)
    return await run_in_threadpool(_result_page, check, form)


async def progress(request: Request) -> Response:
    check = check_of(request)
    is_done = await check.is_done(PATIENCE_SECONDS)
    return JSONResponse({"done": is_done, **progress_of(check.batch)._asdict()})


async def change_options(request: Request) -> Response:
    settings = _settings(service_of(request), await small_form(request))
    async with (check := check_of(request)).paused():
        check.batch.settings = settings
        for upload in check.batch.uploads:
            upload.is_done = False
    return redirect(f"{check.address}#options")  # the script puts the focus back


async def unlock(request: Request) -> Response:
    """The password is tried on every file that is still locked."""
    password = (await small_form(request)).get("password", "")
    async with (check := check_of(request)).paused():
        for upload in check.batch.uploads:
            if upload.locked:
                upload.passwords |= dict.fromkeys(upload.locked, password)
                upload.is_done = False
    return redirect(check.address)


async def delete(request: Request) -> Response:
    await service_of(request).checks.delete(check_of(request))
    return redirect("/#deleted")


async def download_report(request: Request) -> Response:
    if not await (check := check_of(request)).is_done():
        return redirect(check.address)
    pieces = html_report(_as_displayed(check.batch), RunFacts(check.batch.settings))
    return attachment(await run_in_threadpool(joined, pieces), "text-check.html", "text/html")


async def download_sheet(request: Request) -> Response:
    if not await (check := check_of(request)).is_done():
        return redirect(check.address)
    pieces = csv_sheet(check.batch.reports(), RunFacts(check.batch.settings))
    return attachment(await run_in_threadpool(joined, pieces), "text-check.csv", "text/csv")


def _sender(request: Request) -> str:
    return request.cookies.get(SENDER_COOKIE) or token_urlsafe(32)


def _settings(service: Service, options: Mapping[str, str]) -> Settings:
    """Words are counted whatever the switch says, since the sheet has them."""
    if options.get("job_size"):
        profile = Profile.TRANSLATION
    elif (profile := service.settings.profile) is Profile.TRANSLATION:
        profile = Profile.GENERAL
    settings = service.settings_with({"profile": profile, "lang": options.get("lang", "")})
    return replace(settings, examples=True, preflight=True)


def _form(service: Service, settings: Settings) -> dict[str, object]:
    """For the form that every page has, so that files can be dropped on any."""
    return {
        "job_size": settings.profile is Profile.TRANSLATION,
        "lang": settings.lang[0].code if len(settings.lang) == 1 else "",
        "bounds": {
            "megabytes": service.limits.upload_mb,
            "file_megabytes": settings.limits.file_mb,
            "files": MAX_FILES,
            "minutes": service.limits.keep_minutes,
            "too_large": too_large(service.limits),
            "too_many": TOO_MANY,
        },
    }


def _as_displayed(batch: Batch) -> Iterator[Report]:
    shows_counts = batch.settings.profile is Profile.TRANSLATION
    return (report if shows_counts else _without_counts(report) for report in batch.reports())


def _without_counts(report: Report) -> Report:
    return replace(report, preflight=None, members=tuple(map(_without_counts, report.members)))


def _result_page(check: Check, form: Mapping[str, object]) -> Response:
    listing = Listing(_as_displayed(check.batch))
    for entry in listing.entries:
        entry.viewer = "{}/files/{}-{}/pages".format(check.address, *entry.place)
    locked = [entry for entry in listing.entries if entry.error_code in LOCKED]
    return html_page(
        "result.html",
        check=check,
        listing=listing,
        run=RunFacts(check.batch.settings),
        locked=locked,
        was_wrong=any(entry.error_code is ErrorCode.WRONG_PASSWORD for entry in locked),
        **form,
    )


ROUTES = [
    Route("/", start),
    Route("/checks", begin, methods=["POST"]),
    Route("/checks/{id}", result),
    Route("/checks/{id}/progress", progress),
    Route("/checks/{id}/options", change_options, methods=["POST"]),
    Route("/checks/{id}/password", unlock, methods=["POST"]),
    Route("/checks/{id}/delete", delete, methods=["POST"]),
    Route("/checks/{id}/report.html", download_report),
    Route("/checks/{id}/sheet.csv", download_sheet),
]
