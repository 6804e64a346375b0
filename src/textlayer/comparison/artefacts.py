"""What extractors write where they could not read a character."""

import re
from collections import Counter
from collections.abc import Iterable

from textlayer.model.conversion import Artefact

_KINDS = {
    "character code": r"\(cid:\d+\)",
    "glyph name": r"(?:GLYPH|glyph)<[^<>\n]{1,120}>|/uni[0-9A-F]{4}"
    # One short name may be part of a path, so it takes three in a row.
    r"|(?:/(?:[A-Za-z]{1,5}\d{1,5}|G[0-9A-F]{2}) ?){3,}+"
    r"|/[a-z]{1,5}(?:_[a-z])++(?![\w./])|/[a-z]{1,5}\.(?:sc|smcp|tab|tf|lf|osf|alt|liga)\b"
    r"|/[a-z]{3,5}\.(?:tab)?oldstyle",
    "replacement character": "\ufffd",
    "control character": "[\x00-\x07\x0e-\x1b\x7f-\x84\x86-\x9f]",
    "private-use character": "[\ue000-\uf8ff\U000f0000-\U0010ffff]",
    "twice-encoded character": "[ÂÃÐÑ][\x80-\xbf]|â€[^\x00-\x7f]",
}
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _KINDS.items()}
_NAMES = re.compile("|".join((_KINDS["character code"], _KINDS["glyph name"])))
# A manual about PDFs may really print the others.
_NEVER_PRINTED = ("replacement character", "control character", "private-use character")
_BULLET = re.compile(r"^[ \t>*-]*+[\ue000-\uf8ff](?=\s)", re.MULTILINE)  # from a symbol font
SAMPLE_BEFORE, SAMPLE_AFTER = 12, 36  # characters about the first of a kind: half a line


def find_artefacts(output: str, trusted: Iterable[str]) -> tuple[Artefact, ...]:
    """The commonest kind first, less any that the pages really print."""
    output, trusted, found = _BULLET.sub("", output), list(trusted), []
    for kind, pattern in _PATTERNS.items():
        if not (first := pattern.search(output)):
            continue
        hits = Counter(pattern.findall(output))
        if kind not in _NEVER_PRINTED:
            hits -= Counter(hit for text in trusted for hit in pattern.findall(text))
        if count := sum(times * _glyphs_in(hit) for hit, times in hits.items()):
            around = output[max(0, first.start() - SAMPLE_BEFORE) : first.start() + SAMPLE_AFTER]
            found.append(Artefact(kind, count, " ".join(around.split())))
    return tuple(sorted(found, key=lambda artefact: -artefact.count))


def with_names_replaced(text: str) -> str:
    """Puts U+FFFD for each code or glyph name, which stands for one character and is no word."""
    return _NAMES.sub(lambda name: "\ufffd" * _glyphs_in(name[0]), text)


def _glyphs_in(artefact: str) -> int:
    return artefact.count("/") if artefact.startswith("/") else 1
