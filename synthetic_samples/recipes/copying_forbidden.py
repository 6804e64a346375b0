import io
from unittest import mock

from pypdf import PdfWriter
from pypdf.constants import UserAccessPermissions

from synthetic_samples.typeset import prose, to_bytes


def _allowing(permissions: UserAccessPermissions) -> bytes:
    # The key comes from a random file id. Unlike MuPDF's, pypdf's can be held still.
    writer = PdfWriter(clone_from=io.BytesIO(to_bytes(prose())))
    with mock.patch("secrets.token_bytes", bytes):
        writer.encrypt("", "owner", permissions_flag=permissions, algorithm="RC4-128")
        writer.write(output := io.BytesIO())
    return output.getvalue()


def faulty() -> bytes:
    return _allowing(UserAccessPermissions.PRINT)


def sound() -> bytes:
    """Only printing and editing are forbidden."""
    return _allowing(UserAccessPermissions.EXTRACT)
