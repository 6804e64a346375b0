"""Unpacks the files inside a portfolio, a ZIP archive or an email, into memory."""

import io
import posixpath
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path

from textlayer.config.limits import MEGABYTE, Limits
from textlayer.config.settings import Settings
from textlayer.inputs.containers.entry import Entry
from textlayer.inputs.containers.mail import mail_entries
from textlayer.inputs.containers.zip_archive import zip_entries
from textlayer.inputs.file_names import is_named_pdf, may_hold_pdfs
from textlayer.model.errors import ErrorCode, UnreadableError
from textlayer.model.members import Container, Member
from textlayer.pdf.document import open_pdf
from textlayer.pdf.file_kind import container_of, require_pdf_header

# A member is copied on its way from one worker to the next, and checking it takes room too.
MEMORY_SHARE = 0.25
NAME_CHARACTERS = 400  # above the paths that Windows allows; a ZIP allows 65,535


@contextmanager
def opened_entries(
    content: Path | bytes, kind: Container, settings: Settings, on_progress: Callable[[], None]
) -> Iterator[Sequence[Entry]]:
    """In the file's own order, each under a name that no other has."""
    if kind is Container.PORTFOLIO:
        with closing(open_pdf(content, settings.password, settings.limits)) as pdf:
            attached = [Entry(name, partial(_whole, read)) for name, read in pdf.attachments()]
            yield _listed(attached, settings.limits)
        return
    with io.BytesIO(content) if isinstance(content, bytes) else content.open("rb") as file:
        if kind is Container.ZIP:
            yield _listed(zip_entries(file, settings.password), settings.limits)
        else:
            yield _listed(mail_entries(file.read(), on_progress), settings.limits)


def unpack(entry: Entry, limits: Limits, on_progress: Callable[[], None]) -> Member:
    """Of a file that neither is nor may hold a PDF, only the start is read."""
    is_expected = _is_expected(entry)
    content = io.BytesIO()
    try:
        pieces = entry.pieces()
        start = next(pieces, b"")
        is_container = container_of(start) is not None
        # Many formats are ZIPs inside, so an extension of another kind is believed.
        has_extension = bool(posixpath.splitext(entry.name)[1])
        is_expected |= start.startswith(b"%PDF-") or (is_container and not has_extension)
        if not is_expected:
            return Member(entry.name, None, len(start))
        if not is_container:
            require_pdf_header(start)
        for piece in chain([start], pieces):
            _require_room(max(entry.stated_size, content.tell() + len(piece)), limits)
            content.write(piece)
            on_progress()
    except UnreadableError as error:
        is_reported = is_expected or not posixpath.splitext(entry.name)[1]
        return Member(entry.name, error if is_reported else None, content.tell())
    return Member(entry.name, content.getvalue(), content.tell())


def _is_expected(entry: Entry) -> bool:
    return is_named_pdf(entry.name) or may_hold_pdfs(entry.name)


def _whole(read: Callable[[], bytes]) -> Iterator[bytes]:
    yield read()


def _listed(entries: Sequence[Entry], limits: Limits) -> list[Entry]:
    stated_bytes = sum(entry.stated_size for entry in entries if _is_expected(entry))
    if refusal := limits.refusal_of_members(len(entries), stated_bytes):
        raise refusal
    taken: Counter[str] = Counter()
    named = []
    for entry in entries:
        # macOS stores accents apart from their letters, and some Windows programs use backslashes.
        name = unicodedata.normalize("NFC", entry.name[-NAME_CHARACTERS:]).replace("\\", "/")
        name = plain = name.strip().lstrip("/") or "unnamed"
        while taken[name]:
            taken[plain] += 1
            stem, extension = posixpath.splitext(plain)
            name = f"{stem} ({taken[plain]}){extension}"
        taken[name] += 1
        named.append(entry._replace(name=name))
    return named


def _require_room(size: int, limits: Limits) -> None:
    if refusal := limits.refusal_of_size(size):
        raise refusal
    if size > (most_mb := MEMORY_SHARE * limits.memory_mb) * MEGABYTE:
        raise UnreadableError(
            f"it is over {most_mb:,.0f} MB, which is too large to unpack in memory "
            "(--max-memory): unpack it, and check it by itself",
            ErrorCode.OVER_LIMIT,
        )
