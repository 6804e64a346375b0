"""What a file's name says about it, in a folder, in a store or inside another file."""

import re
from collections.abc import Callable

_PDF_HOLDERS = (".zip", ".eml")
# textlayer cannot open these, and says so, since they may hold PDFs.
_CLOSED_HOLDERS = (".7z", ".gz", ".msg", ".rar", ".tar", ".tgz", "winmail.dat")
# A name with no extension, as uploads have, or with what a download tool puts after it.
_NO_TELLING_NAME = re.compile(r"[^.]*|.*\.pdf(\s*|\.\d+|\?.*)", re.IGNORECASE)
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


def is_to_check(below: str, opens_archives: bool, starts_as_pdf: Callable[[], bool]) -> bool:
    """`below` is its path from the folder or prefix that was named, with forward slashes."""
    name = below.rpartition("/")[2]
    if is_named_pdf(name):
        return True
    # Hidden folders are where tools such as Git LFS keep copies under their hashes.
    if _is_hidden(below) and not is_system_file(name):
        return False
    if opens_archives and may_hold_pdfs(name):
        return True
    return bool(_NO_TELLING_NAME.fullmatch(name)) and starts_as_pdf()


def is_seen_by_people(below: str) -> bool:
    return not (_is_hidden(below) or is_system_file(below))


def _is_hidden(below: str) -> bool:
    return "/." in f"/{below}"
