"""The routes for other programs."""

import asyncio
from collections.abc import Awaitable, Iterable
from pathlib import Path
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from textlayer.config.limits import MEGABYTE
from textlayer.conversions.outputs import as_output
from textlayer.inputs.sources import Input
from textlayer.model.errors import ErrorCode, UnreadableError
from textlayer.report.formats import RunFacts
from textlayer.report.json_output import json_array
from textlayer.serve.batch import Batch
from textlayer.serve.guard import HEALTH
from textlayer.serve.limits import MAX_OUTPUT_MB
from textlayer.serve.openapi import OPTIONS, description
from textlayer.serve.service import service_of
from textlayer.serve.uploads import bad_request
from textlayer.version import __version__

T = TypeVar("T")


async def check(request: Request) -> Response:
    return await _reports(request, ["file"])


async def verify(request: Request) -> Response:
    return await _reports(request, ["file", "output"])


async def _reports(request: Request, file_fields: list[str]) -> Response:
    service = service_of(request)
    async with service.receive(request, file_fields, OPTIONS) as (folder, form):
        batch = Batch(folder, form.files["file"], service.settings_with(form.options))
        if outputs := form.files.get("output"):
            if len(outputs) != len(batch.uploads):
                raise bad_request("Send one output for each file, in the same order.")
            for upload, output in zip(batch.uploads, outputs, strict=True):
                upload.output = as_output(_within_limit(output))
        await while_connected(request, batch.check(service.scheduler))
        body = await run_in_threadpool(
            joined, json_array(batch.reports(), RunFacts(batch.settings))
        )
        folder.delete()
    return Response(body, media_type="application/json")


def _within_limit(output: Input) -> Input:
    size = output.content.stat().st_size if isinstance(output.content, Path) else 0
    if size > MAX_OUTPUT_MB * MEGABYTE:
        problem = f"it is over the server's limit of {MAX_OUTPUT_MB} MB"
        return Input(output.path, UnreadableError(problem, ErrorCode.OVER_LIMIT))
    return output


def joined(pieces: Iterable[str]) -> bytes:
    return b"".join(piece.encode(errors="backslashreplace") for piece in pieces)


async def while_connected(request: Request, work: Awaitable[T]) -> T:
    """Stops the work if its sender hangs up."""

    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, waiting = asyncio.ensure_future(work), asyncio.create_task(hang_up())
    try:
        await asyncio.wait([working, waiting], return_when=asyncio.FIRST_COMPLETED)
    finally:
        waiting.cancel()
        if working.cancel():
            await asyncio.wait([working])
    if working.cancelled():
        raise ClientDisconnect
    return working.result()


async def health(request: Request) -> Response:
    return JSONResponse({"status": "ok", "version": __version__})


async def openapi(request: Request) -> Response:
    return JSONResponse(description())


ROUTES = [
    Route("/api/check", check, methods=["POST"]),
    Route("/api/verify", verify, methods=["POST"]),
    Route(HEALTH, health),
    Route("/api/openapi.json", openapi),
    Route("/openapi.json", openapi),  # where tools look first
]
