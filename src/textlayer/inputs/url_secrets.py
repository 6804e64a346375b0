"""Keeps the credentials and signatures in a URL out of all that textlayer shows or stores."""

import re
from urllib.parse import unquote

HIDDEN = "***"
_WEB = r"(?i:https?)://"
# The first branch is for a password with a bare slash in it, as secret keys often have.
_LOGIN = r"([^/:@\s]*:(?!\d+(?:[/?#]|$))[^@\s]*@(?:[^/?#\s]*@)?|[^/?#]*@)"
_WEB_LOGIN = re.compile(f"({_WEB}){_LOGIN}")
_PASSWORD = re.compile(r"(://[^/:@\s]*:)(?!\d+/)[^@\s]+@(?:[^/\s]*@)?")
_WEB_QUERY = re.compile(rf"({_WEB}[^?#]*)(?:\?([^#]*))?(#.*)?", re.DOTALL)
_STORE_QUERY = re.compile(r"([^?]*://[^?]*)\?([\w.-]+=.*)()", re.DOTALL)  # a key may hold a bare ?
_SESSION = re.compile(r"(;\w*(?:sessionid|sid|token)=)[^/;]+", re.IGNORECASE)  # as Java servers add
# What only says which document is meant. Without it, many addresses would look the same.
_HARMLESS = re.compile(r"(\w*id|doc\w*|v|version)=\d{1,10}|\w+=[\w.%+-]+\.pdf", re.IGNORECASE)
_SIGNING = re.compile(
    r"x-(amz|goog|oss)-.*|s[a-z]{1,4}|.*(token|sig|signature|key|password|secret|auth)"
    r"|expires|policy|key-pair-id|.*accesskeyid|googleaccessid",
    re.IGNORECASE,
)


def without_secrets(url: str) -> str:
    """On the web a token often stands where the user's name would, so that goes too."""
    url = _PASSWORD.sub(rf"\1{HIDDEN}@", _WEB_LOGIN.sub(rf"\1{HIDDEN}@", url))
    return (_WEB_QUERY if _WEB_QUERY.search(url) else _STORE_QUERY).sub(_without_query, url)


def scrubbed(text: str, url: str) -> str:
    """A library's or a server's message, which may repeat any part of the URL."""
    shown = set(_parts(without_secrets(url)))
    secrets = {form for part in set(_parts(url)) - shown for form in (part, unquote(part))}
    for secret in sorted(secrets, key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z0-9]){re.escape(secret)}(?![A-Za-z0-9])", HIDDEN, text)
    return scrubbed_of_urls(text)


def scrubbed_of_urls(text: str) -> str:
    return re.sub(r"\S+://\S+", lambda url: without_secrets(url[0]), text)


def unsigned_query(url: str) -> list[str]:
    """The parameters that stay the same when the URL is signed afresh."""
    pairs = url.partition("#")[0].partition("?")[2].split("&")
    return [pair for pair in pairs if not _SIGNING.fullmatch(pair.partition("=")[0])]


def _without_query(match: re.Match[str]) -> str:
    address, query, fragment = match.groups()
    address = _SESSION.sub(rf"\1{HIDDEN}", address)
    if query:
        shown = (pair if _HARMLESS.fullmatch(pair) else HIDDEN for pair in query.split("&"))
        address += "?" + "&".join(dict.fromkeys(shown))
    return f"{address}#{HIDDEN}" if fragment else address


def _parts(url: str) -> list[str]:
    return re.findall(r"[^/:@?&=#]+", url)
