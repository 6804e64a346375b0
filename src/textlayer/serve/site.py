"""The routes around the checks: signing in, the page's style and script, and the source code."""

import io
import zipfile
from functools import cache
from http import HTTPStatus
from importlib.metadata import distributions
from pathlib import Path
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from textlayer.serve.guard import PASS_COOKIE, SIGN_IN, Guard
from textlayer.serve.limits import MAX_FIELD_BYTES
from textlayer.serve.rendering import html_page, page_asset
from textlayer.serve.uploads import bad_request
from textlayer.version import __version__

PASS_SECONDS = 30 * 24 * 3600  # so that a desk is not asked for the token every morning


async def small_form(request: Request) -> dict[str, str]:
    """The fields of a form that has no files."""
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_FIELD_BYTES:
            raise bad_request(f"The form is over {MAX_FIELD_BYTES:,} bytes.")
    return dict(parse_qsl(body.decode(errors="replace")))


def redirect(address: str) -> Response:
    return RedirectResponse(address, HTTPStatus.SEE_OTHER)


def attachment(content: bytes, name: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=media_type, headers=headers)


async def sign_in(request: Request) -> Response:
    guard: Guard = request.app.state.guard
    if not guard.is_token((await small_form(request)).get("token", "")):
        return html_page("sign_in.html", HTTPStatus.UNAUTHORIZED, was_wrong=True)
    response = redirect("/")
    response.set_cookie(PASS_COOKIE, guard.cookie(), PASS_SECONDS, httponly=True)
    return response


async def style(request: Request) -> Response:
    return Response(page_asset("css"), media_type="text/css")


async def script(request: Request) -> Response:
    return Response(page_asset("js"), media_type="text/javascript")


def source(request: Request) -> Response:
    """The AGPL asks for the source of the very version that runs, changed or not."""
    return attachment(_zipped_source(), f"textlayer-{__version__}-source.zip", "application/zip")


@cache
def _zipped_source() -> bytes:
    package = Path(__file__).parents[1]
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(package.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                archive.writestr(path.relative_to(package.parent).as_posix(), path.read_bytes())
        for installed in list(distributions(name="textlayer"))[:1]:
            for name in ("METADATA", "licenses/LICENSE"):
                archive.writestr(Path(name).name, installed.read_text(name) or "")
    return content.getvalue()


ROUTES = [
    Route(SIGN_IN, sign_in, methods=["POST"]),
    Route("/page.css", style),
    Route("/page.js", script),
    Route("/source.zip", source),
]
