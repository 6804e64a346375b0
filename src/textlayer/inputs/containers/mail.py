"""The attachments of an email, with those of the emails that it forwards."""

import base64
import codecs
import mimetypes
import re
from collections.abc import Callable, Iterator
from email import policy
from email.errors import CloseBoundaryNotFoundDefect
from email.message import EmailMessage
from email.parser import BytesFeedParser
from functools import partial
from typing import cast

from textlayer.inputs.containers.entry import PIECE_BYTES, Entry
from textlayer.model.errors import ErrorCode, UnreadableError

LOGO_BYTES = 100_000  # a larger picture in the body may be a photograph of a document

_MAILBOX_SEPARATOR = re.compile(rb"\n(?=From \S+ +\w{3} \w{3} )")
_NO_DOCUMENTS = re.compile(r"application/(applefile|(x-)?pkcs7-signature|pgp-signature)")
_SEALED = re.compile(r"multipart/encrypted|application/(x-)?pkcs7-mime")


def mail_entries(content: bytes, on_progress: Callable[[], None]) -> list[Entry]:
    content = content.removeprefix(codecs.BOM_UTF8).lstrip()
    mails = _MAILBOX_SEPARATOR.split(content) if content.startswith(b"From ") else [content]
    try:
        return [entry for mail in mails for entry in _entries(_parsed(mail, on_progress))]
    except UnreadableError:
        raise
    except Exception as error:  # the parser has errors of many kinds for malformed headers
        raise UnreadableError("the email is damaged", ErrorCode.DAMAGED) from error


def _parsed(mail: bytes, on_progress: Callable[[], None] = lambda: None) -> EmailMessage:
    parser = BytesFeedParser(policy=policy.default)
    for start in range(0, len(mail), PIECE_BYTES):
        parser.feed(mail[start : start + PIECE_BYTES])
        on_progress()
    message = parser.close()
    # The attachments after the cut would go unnoticed.
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise UnreadableError(
            "the email is truncated: save it or ask for it again", ErrorCode.TRUNCATED
        )
    return cast(EmailMessage, message)


def _entries(part: EmailMessage) -> Iterator[Entry]:
    kind = part.get_content_type()
    if _SEALED.fullmatch(kind):
        raise UnreadableError(
            "the email is encrypted or sealed: open it in your mail program, save its "
            "attachments, and check those",
            ErrorCode.OTHER_FORMAT,
        )
    if part.is_multipart():
        for inner in cast(list[EmailMessage], part.get_payload()):
            # The standard forbids this encoding for a forwarded email, so the parser leaves it.
            if kind.startswith("message/") and _encoding(part) == "base64":
                inner = _parsed(base64.b64decode(f"{inner.get_payload()}=="))
            yield from _entries(inner)
    elif part.get_content_maintype() == "multipart":  # its parts could not be told apart
        raise UnreadableError("the email is damaged or truncated", ErrorCode.DAMAGED)
    elif _is_attachment(part):
        name = part.get_filename() or f"attachment{mimetypes.guess_extension(kind) or ''}"
        yield Entry(name, partial(_pieces, part))


def _encoding(part: EmailMessage) -> str:
    return str(part.get("Content-Transfer-Encoding", "")).strip().lower()


def _is_attachment(part: EmailMessage) -> bool:
    if _NO_DOCUMENTS.fullmatch(part.get_content_type()):
        return False
    if part.is_attachment():
        return True
    if part.get_content_maintype() == "image" and "Content-ID" in part:
        return len(next(_pieces(part))) > LOGO_BYTES
    return bool(part.get_filename()) or part.get_content_maintype() != "text"


def _pieces(part: EmailMessage) -> Iterator[bytes]:
    yield cast(bytes, part.get_payload(decode=True))
