"""Who may use the server: the checks of Host, Origin and token."""

import hmac
import ipaddress
import socket
from collections.abc import Iterable
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request

from textlayer.model.errors import UsageError

HEALTH, SIGN_IN = "/api/health", "/sign-in"
PASS_COOKIE = "textlayer-pass"
SHORTEST_TOKEN = 16  # characters, so that it cannot be guessed at the speed of a network
_OPEN_PATHS = (HEALTH, SIGN_IN, "/page.css", "/page.js", "/source.zip")


class Guard:
    def __init__(self, host: str, token: str | None, other_names: Iterable[str] = ()) -> None:
        self._is_public = not _is_loopback(host)
        other_names = [_name_in(name) or name for name in other_names]
        if (self._is_public or not all(map(_is_loopback, other_names))) and not token:
            raise UsageError(
                "other machines could reach this server, so it needs a token: "
                f"set TEXTLAYER_TOKEN or --token to {SHORTEST_TOKEN} or more random characters"
            )
        if token and not (len(token) >= SHORTEST_TOKEN and token.isascii()):
            raise UsageError(f"the token must have at least {SHORTEST_TOKEN} characters, in ASCII")
        self._token = token
        self._names = {host.lower(), *other_names}
        if self._is_public:
            machine = socket.gethostname().lower()
            self._names |= {machine, f"{machine}.local"}

    def admit(self, request: Request) -> None:
        """Raises unless the request may go on."""
        host = request.headers.get("host", "")
        if not self._is_ours(_name_in(host)):
            problem = "This server does not answer to that name. Its --allow-host option adds one."
            raise HTTPException(HTTPStatus.FORBIDDEN, problem)
        if _is_from_another_site(request, host):
            raise HTTPException(HTTPStatus.FORBIDDEN, "Another site may not use this server.")
        is_open = not self._token or request.scope["path"] in _OPEN_PATHS
        if not (is_open or self._has_token(request)):
            raise HTTPException(
                HTTPStatus.UNAUTHORIZED,
                "Send the server's token, as Authorization: Bearer TOKEN.",
                {"WWW-Authenticate": "Bearer"},
            )

    def is_token(self, given: str) -> bool:
        return hmac.compare_digest(given.strip().encode(), (self._token or "").encode())

    def cookie(self) -> str:
        """Stands for the token in a browser, which would show a cookie to every port of a host."""
        return hmac.new((self._token or "").encode(), PASS_COOKIE.encode(), "sha256").hexdigest()

    def _has_token(self, request: Request) -> bool:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return self.is_token(given)
        cookie = request.cookies.get(PASS_COOKIE, "")
        return hmac.compare_digest(cookie.encode(), self.cookie().encode())

    def _is_ours(self, name: str) -> bool:
        """A stranger's page can point its own name at this machine, but cannot own its address."""
        is_address = _address(name) is not None
        return name in self._names or _is_loopback(name) or (self._is_public and is_address)


def _is_from_another_site(request: Request, host: str) -> bool:
    if (origin := request.headers.get("origin")) is not None:
        return origin.lower() not in (f"http://{host.lower()}", f"https://{host.lower()}")
    is_link = request.method == "GET" and request.headers.get("sec-fetch-mode") == "navigate"
    return request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link


def _name_in(host: str) -> str:
    """Without its port. Empty if it is no plain host."""
    try:
        parts = urlsplit(f"//{host}")
        return (parts.hostname or "") if parts.netloc == host and "@" not in host else ""
    except ValueError:
        return ""


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name.lower() == "localhost"


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None
