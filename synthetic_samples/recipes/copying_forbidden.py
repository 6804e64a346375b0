import pymupdf

from synthetic_samples.typeset import prose, to_bytes


def _allowing(permissions: int) -> bytes:
    pymupdf.mupdf.fz_srand48(1)  # the key is drawn at random
    rc4 = pymupdf.PDF_ENCRYPT_RC4_128
    return to_bytes(prose(), encryption=rc4, owner_pw="owner", permissions=permissions)


def faulty() -> bytes:
    return _allowing(pymupdf.PDF_PERM_PRINT)


def sound() -> bytes:
    """Only printing and editing are forbidden."""
    return _allowing(pymupdf.PDF_PERM_COPY)
