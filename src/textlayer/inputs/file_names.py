"""What a file's name says about it, in a folder or inside another file."""

import re

_PDF_HOLDERS = (".zip", ".eml")
# textlayer cannot open these, and says so, since they may hold PDFs.
_CLOSED_HOLDERS = (".7z", ".gz", ".msg", ".rar", ".tar", ".tgz", "winmail.dat")
# What macOS, Windows and Office leave beside people's files.
_SYSTEM_FILE = re.compile(
    r"(^|[/\\])(\._[^/\\]*|~\$[^/\\]*|\.DS_Store|Thumbs\.db|desktop\.ini)$", re.IGNORECASE
)


def is_named_pdf(name: str) -> bool:
    return name.lower().endswith(".pdf") and not is_system_file(name)


def may_hold_pdfs(name: str) -> bool:
    return name.lower().endswith(_PDF_HOLDERS + _CLOSED_HOLDERS) and not is_system_file(name)


def is_system_file(name: str) -> bool:
    return bool(_SYSTEM_FILE.search(name))
