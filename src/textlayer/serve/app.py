"""Puts the routes together, behind the guard, and turns every refusal into a clear answer."""

import logging
import traceback
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from textlayer.model.errors import UsageError
from textlayer.serve import api, pages, site, viewer
from textlayer.serve.guard import Guard
from textlayer.serve.rendering import html_page
from textlayer.serve.service import Service

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "connect-src 'self'; img-src data:; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",  # or a browser would keep what the server has deleted
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

_log = logging.getLogger(__package__)


def make_app(service: Service, guard: Guard) -> Starlette:
    app = Starlette(
        routes=[*api.ROUTES, *pages.ROUTES, *viewer.ROUTES, *site.ROUTES],
        middleware=[Middleware(_Guarded, guard)],
        exception_handlers={HTTPException: _refusal},
    )
    app.state.service, app.state.guard = service, guard
    return app


class _Guarded:
    def __init__(self, app: ASGIApp, guard: Guard) -> None:
        self._app, self._guard = app, guard

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        request = Request(scope)
        try:
            self._guard.admit(request)
            await self._app(scope, receive, send_with_headers)
        except Exception as error:
            await _refusal(request, error)(scope, receive, send_with_headers)


def _refusal(request: Request, error: Exception) -> Response:
    refusal = _explained(error)
    status, headers = refusal.status_code, refusal.headers
    if "text/html" not in request.headers.get("accept", ""):
        return JSONResponse({"error": refusal.detail}, status, headers)
    if status == HTTPStatus.UNAUTHORIZED:
        return html_page("sign_in.html", status, headers, was_wrong=False)
    return html_page("refusal.html", status, headers, problem=refusal.detail)


def _explained(error: BaseException) -> HTTPException:
    if isinstance(error, BaseExceptionGroup):
        return _explained(error.exceptions[0])
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, UsageError):
        return HTTPException(HTTPStatus.BAD_REQUEST, str(error))
    if isinstance(error, ClientDisconnect):
        return HTTPException(HTTPStatus.BAD_REQUEST, "The connection was closed.")
    # An error's message may quote a file, so the log has only its kind and its place.
    places = "".join(traceback.format_tb(error.__traceback__))
    _log.error("textlayer: %s in the server\n%s", type(error).__name__, places)
    if isinstance(error, OSError) and error.strerror:
        problem = f"The server could not store or read the files: {error.strerror}."
        return HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, problem)
    return HTTPException(HTTPStatus.INTERNAL_SERVER_ERROR, "textlayer met an internal error.")
