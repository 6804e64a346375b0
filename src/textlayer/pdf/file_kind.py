"""Refuses what MuPDF would open though it is not one whole PDF.

MuPDF opens a web page, mends a file that was cut short, and reads an archive as its last PDF.
"""

import mmap
import re

from textlayer.model.errors import ErrorCode, UnreadableError

Content = mmap.mmap | bytes

_HEADER_WINDOW = 1024  # viewers accept this much before %PDF-
_GAP_WINDOW = 4096  # more than a container puts between two of its files
_SCAN_BYTES = 1 << 24
_OBJECT_START = re.compile(rb"\d\s\d{1,5}\sobj(?![a-z])")
_INDEX_START = re.compile(rb"\s*(xref|\d+\s\d+\sobj)")
_UNPACK = "unpack it, and check the PDFs inside"
# Each can hold a PDF uncompressed, so near its start that it would be taken for that PDF.
_CONTAINERS = {
    rb"PK(\x03\x04|\x05\x06|\x07\x08)": f"this is a ZIP archive or an office file, not a PDF: "
    f"{_UNPACK}",
    rb"(?s:.{257})ustar|Rar!\x1a\x07|7z\xbc\xaf\x27\x1c|\x1f\x8b\x08|!<arch>\n": "this is an "
    f"archive, not a PDF: {_UNPACK}",
    rb"(?ims:.*^(MIME-Version:|Content-Type:\s*multipart/))": "this is an email, not a PDF: "
    "save its attachments, and check those",
}


def require_whole_pdf(content: Content) -> None:
    if not content:
        raise UnreadableError("the file is empty", ErrorCode.EMPTY)
    lead, header, _ = content[:_HEADER_WINDOW].partition(b"%PDF-")
    for signature, message in _CONTAINERS.items():
        if lead and re.match(signature, lead):
            raise UnreadableError(message, ErrorCode.NOT_PDF)
    if not header:
        is_web_page = b"<html" in lead.lower() or b"<!doctype html" in lead.lower()
        raise UnreadableError(
            "this is a web page, not a PDF" if is_web_page else "this is not a PDF file",
            ErrorCode.NOT_PDF,
        )
    end = content.rfind(b"%%EOF")
    end = max(end, content.rfind(b"startxref", max(end, 0)))
    # An earlier revision, or the first part of a linearised file, ends with the same marks.
    if end < 0 or _OBJECT_START.search(content, end):
        raise UnreadableError(
            "the file is truncated: download it or ask for it again", ErrorCode.TRUNCATED
        )
    if _holds_another_pdf(content, len(lead)):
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
