"""Opens a web address with the standard library, which sends a signed URL byte for byte."""

import base64
import gzip
import string
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from http.client import HTTPResponse
from urllib.error import HTTPError
from urllib.parse import quote, unquote_to_bytes, urlsplit

from textlayer.config.limits import Limits
from textlayer.inputs.streams import read_within
from textlayer.inputs.url_secrets import unsigned_query
from textlayer.model.errors import ErrorCode, UnreadableError
from textlayer.version import __version__

PIECE_BYTES = 64 * 1024  # each counts as progress, so that even a very slow line serves
RETRY_PAUSES = (1, 2, 4)  # seconds before each new try, where the server names no time
LONGEST_PAUSE_SECONDS = 60
SILENCE_SHARE = 0.8  # of --timeout, so that a silent server is named before the worker is killed
_BUSY = (429, 500, 502, 503, 504)


def download(url: str, limits: Limits, on_progress: Callable[[], None]) -> tuple[bytes, str | None]:
    """The content, and its revision."""
    with _response(url, limits, on_progress) as response:
        if refusal := limits.refusal_of_size(response.length or 0):
            raise refusal
        compressed = response.headers.get("Content-Encoding", "").lower() == "gzip"
        read = gzip.GzipFile(fileobj=response).read if compressed else response.read
        content = read_within(read, limits, on_progress, PIECE_BYTES)
        if isinstance(content, UnreadableError):
            raise content
        if response.length:  # what is left may well be a whole earlier revision of the PDF
            raise UnreadableError("the download was cut short", ErrorCode.DOWNLOAD_FAILED)
        return content, _revision(url, response)


def revision(url: str, limits: Limits) -> str | None:
    """By a GET whose body is not read, since a signature holds for one method only."""
    with _response(url, limits, lambda: None) as response:
        return _revision(url, response)


def _revision(url: str, response: HTTPResponse) -> str | None:
    tag, date, size = map(response.headers.get, ("ETag", "Last-Modified", "Content-Length"))
    return repr((unsigned_query(url), tag, date, size)) if tag or date else None


@contextmanager
def _response(url: str, limits: Limits, on_progress: Callable[[], None]) -> Iterator[HTTPResponse]:
    seconds = SILENCE_SHARE * limits.page_seconds
    try:
        with _open_with_retries(url, seconds, on_progress) as response:
            yield response
    except OSError as error:
        if not isinstance(getattr(error, "reason", error), TimeoutError):
            raise
        problem = f"the server was silent for {seconds:g} s (--timeout)"
        raise UnreadableError(problem, ErrorCode.TIMEOUT) from None


def _open_with_retries(url: str, seconds: float, on_progress: Callable[[], None]) -> HTTPResponse:
    pauses = iter(RETRY_PAUSES)
    while True:
        on_progress()
        try:
            response: HTTPResponse = _opener().open(_request(url), timeout=min(seconds, 86_400))
            return response
        except HTTPError as error:
            error.close()
            pause = next(pauses, None)
            if pause is None or error.code not in _BUSY:
                raise _refusal(error.code) from None
            if (wait := _asked_pause(error, pause)) > LONGEST_PAUSE_SECONDS:
                raise _refusal(error.code) from None
        until = time.monotonic() + wait
        while (left := until - time.monotonic()) > 0:
            on_progress()
            time.sleep(min(left, seconds / 2))


def _opener() -> urllib.request.OpenerDirector:
    """Only for the web, so that no redirect leads to another protocol."""
    opener = urllib.request.OpenerDirector()
    for handler in (
        urllib.request.ProxyHandler,
        urllib.request.HTTPHandler,
        urllib.request.HTTPSHandler,
        urllib.request.HTTPCookieProcessor,
        urllib.request.HTTPRedirectHandler,
        urllib.request.HTTPErrorProcessor,
        urllib.request.HTTPDefaultErrorHandler,
        urllib.request.UnknownHandler,
    ):
        opener.add_handler(handler())
    return opener


def _request(url: str) -> urllib.request.Request:
    parts = urlsplit(url)
    login, _, host = parts.netloc.rpartition("@")
    # Only what cannot be sent as it is gets quoted, such as a space.
    target = quote(url.partition(parts.netloc)[2], string.punctuation, errors="surrogateescape")
    request = urllib.request.Request(
        f"{parts.scheme}://{host.encode('idna').decode()}{target}",
        headers={"User-Agent": f"textlayer/{__version__}", "Accept": "*/*"},
    )
    if login:
        secret = base64.b64encode(unquote_to_bytes(login if ":" in login else f"{login}:"))
        request.add_unredirected_header("Authorization", f"Basic {secret.decode()}")
    return request


def _asked_pause(error: HTTPError, otherwise: float) -> float:
    asked = error.headers.get("Retry-After", "").strip()
    with suppress(ValueError):
        return int(asked)
    with suppress(ValueError):
        return parsedate_to_datetime(asked).timestamp() - time.time()
    return otherwise


def _refusal(status: int) -> UnreadableError:
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return UnreadableError("no such file", ErrorCode.NOT_FOUND)
    phrase = next((f" {known.phrase}" for known in HTTPStatus if known == status), "")
    return UnreadableError(f"the server answered {status}{phrase}", ErrorCode.DOWNLOAD_FAILED)
