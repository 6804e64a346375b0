"""Tells a file's kind by its content, and refuses what is not one whole PDF.

MuPDF opens a web page, mends a file that was cut short, and reads an archive as its last PDF.
"""

import mmap
import re

from textlayer.model.errors import Cause, ErrorCode, UnreadableError
from textlayer.model.members import Container

Content = mmap.mmap | bytes

_HEADER_WINDOW = 1024  # viewers accept this much before %PDF-
_GAP_WINDOW = 4096  # more than a container puts between two of its files
_SCAN_BYTES = 1 << 24
_OBJECT_START = re.compile(rb"\d\s\d{1,5}\sobj(?![a-z])")
_INDEX_START = re.compile(rb"\s*(xref|\d+\s\d+\sobj)")
_ZIP_END_BYTES = 22
_MAIL_HEADER_WINDOW = 1 << 16  # servers put their signatures first, and those run long

_ZIP = rb"PK(\x03\x04|\x05\x06|\x07\x08)"
# A ZIP archive, by the name of its first file.
_OFFICE = (
    rb"PK\x03\x04(?s:.{26})(\[Content_Types\]\.xml|_rels/|docProps/|(word|xl|ppt)/[\w/.]+\.xml"
    rb"|mimetypeapplication/(vnd\.oasis|vnd\.adobe|epub))"
)
_MAIL_START = rb"(\xef\xbb\xbf)?\s*(From |[\w-]+:)"
_MAIL_FIELD = rb"(?im)^(\xef\xbb\xbf)?(MIME-Version:|From:|Received:|Content-Type:\s*multipart/)"
_SAVE = "save its attachments, and check those"
_PICTURE = rb"\x89PNG\r\n|\xff\xd8\xff|II\*\x00|MM\x00\*|GIF8[79]a|(?s:.{4})ftyphei[cx]"
_NO_TEXT_LAYER = {
    _OFFICE + rb"|\{\\rtf": Cause(
        ErrorCode.OFFICE_FILE, "this is a Word or other office file, not a PDF: use it as it is"
    ),
    _PICTURE: Cause(ErrorCode.PICTURE, "this is a picture, not a PDF: any text in it needs OCR"),
}
# The first that fits is used. Many can hold a PDF so near their start as to be taken for it.
_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": "this is an Outlook .msg or an older office file, not a "
    "PDF: save the message's attachments, or the document as a PDF, and check those",
    rb"\x78\x9f\x3e\x22": "this is Outlook's winmail.dat, which may hold attachments: open the "
    f"email in Outlook, {_SAVE}",
    _ZIP: "this is a ZIP archive, not a PDF: unpack it, and check the PDFs inside",
    rb"(?s:.{257})ustar|Rar!\x1a\x07|7z\xbc\xaf\x27\x1c|\x1f\x8b\x08|!<arch>\n": "this is a RAR, "
    "7z or tar archive, and textlayer opens only ZIP: unpack it, and check the PDFs inside",
    rb"(?ims:.*^(MIME-Version:|Content-Type:\s*multipart/))": "this is an email, not a PDF: "
    + _SAVE,
}


def container_of(content: Content) -> Container | None:
    """Only the file's start is needed. A portfolio is known once it is open."""
    if content[:5] == b"%PDF-":
        return None
    start = content[:_MAIL_HEADER_WINDOW]
    if re.match(_ZIP, start):
        return None if re.match(_OFFICE, start) else Container.ZIP
    header = re.split(rb"\n\r?\n", start.lstrip(), maxsplit=1)[0]
    is_mail = re.match(_MAIL_START, header) and re.search(_MAIL_FIELD, header)
    return Container.EMAIL if is_mail else None


def require_pdf_header(content: Content) -> int:
    """Returns its offset. Only the file's start is needed."""
    if not content:
        raise UnreadableError("the file is empty", ErrorCode.EMPTY)
    lead, header, _ = content[:_HEADER_WINDOW].partition(b"%PDF-")
    for signature, cause in _NO_TEXT_LAYER.items():
        if re.match(signature, lead):
            raise UnreadableError.of(cause)
    for signature, message in _OTHER_FORMATS.items():
        if lead and re.match(signature, lead):
            raise UnreadableError(message, ErrorCode.OTHER_FORMAT)
    if not header and content[-_ZIP_END_BYTES:].startswith(b"PK\x05\x06"):
        problem = "this is one part of a split ZIP archive: unpack it, and check the PDFs inside"
        raise UnreadableError(problem, ErrorCode.OTHER_FORMAT)
    if not header:
        is_web_page = b"<html" in lead.lower() or b"<!doctype html" in lead.lower()
        raise UnreadableError(
            "this is a web page, not a PDF" if is_web_page else "this is not a PDF file",
            ErrorCode.NOT_PDF,
        )
    return len(lead)


def require_whole_pdf(content: Content) -> None:
    header = require_pdf_header(content)
    end = content.rfind(b"%%EOF")
    end = max(end, content.rfind(b"startxref", max(end, 0)))
    # An earlier revision, or the first part of a linearised file, ends with the same marks.
    if end < 0 or _OBJECT_START.search(content, end):
        raise UnreadableError(
            "the file is truncated: download it or ask for it again", ErrorCode.TRUNCATED
        )
    if _holds_another_pdf(content, header):
        raise UnreadableError(
            "the file is several PDFs joined end to end, of which programs read only one: "
            "merge the originals with a PDF tool",
            ErrorCode.DAMAGED,
        )


def _holds_another_pdf(content: Content, header: int) -> bool:
    """Whether a header follows the end of a PDF, other than in an attachment's stream."""
    if re.search(rb"/L\s+%d\b" % len(content), content[:_HEADER_WINDOW]):
        return False  # a linearised file that is as long as it says
    for start in range(_scan_start(content, header), len(content), _SCAN_BYTES):
        at = start
        while (at := content.find(b"%PDF-", at + 1, start + _SCAN_BYTES + len(b"%PDF-"))) > 0:
            _, ending, gap = content[max(0, at - _GAP_WINDOW) : at].rpartition(b"%%EOF")
            if ending and b"stream" not in gap and b"obj" not in gap:
                return True
        if isinstance(content, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
            content.madvise(mmap.MADV_DONTNEED)  # or all that was read would count as memory
    return False


def _scan_start(content: Content, header: int) -> int:
    """Where the last index lies, if the file's end points to one. Only its tail is then read."""
    for pointer in re.findall(rb"startxref\s+(\d{1,12})", content[-_GAP_WINDOW:])[-1:]:
        for at in (int(pointer), header + int(pointer)):
            if _INDEX_START.match(content[at : at + 32]):
                return max(at, header)
    return header
