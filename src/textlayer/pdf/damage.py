"""Tells from MuPDF's complaints whether a page was read whole. It raises no error if not."""

import re
from typing import Any

import pymupdf
from pymupdf import mupdf

from textlayer.model.page import Damage

_LOST = (
    "read error; treating as end of file",
    "content stream is not a stream",
    "unknown filter",
    "too many syntax errors",
)
_SKIPPED = "encountered syntax errors"
# A picture that cannot even be loaded never reaches a device, so its size stays unknown.
_UNLOADED = re.compile(
    "^syntax error: .*(XObject subtype|image|JPX|unknown colorspace)", re.MULTILINE
)
# Harmless by itself: many producers leave out the checksum that ends a stream.
_ENDS_EARLY = "premature end of data"
# MuPDF's only signs that a picture did not decode. It draws the rest as white, black or grey.
_PICTURE_LOST = (
    "padding truncated image",
    "premature end of file in jpeg",
    "jbig2dec error",
    "openjpeg error",
)

times_cache_emptied = 0
"""MuPDF loads its fonts anew after each, at other addresses."""


def take_complaints() -> str:
    """What MuPDF has complained of since this was last called."""
    return str(pymupdf.TOOLS.mupdf_warnings())


def pictures_complained() -> bool:
    """Whether a picture failed to decode since complaints were last taken."""
    global times_cache_emptied
    complaints = take_complaints()
    if lost := any(sign in complaints for sign in _PICTURE_LOST):
        # Or the next page with this picture would take it from the cache, and hear no complaint.
        mupdf.fz_empty_store()
        times_cache_emptied += 1
    return lost


def damage_of(page: Any, complaints: str) -> Damage:
    if _classify(complaints) is Damage.NONE:
        return Damage.NONE
    # Fonts complain only when first loaded. A second run has the page's own complaints alone.
    device = mupdf.FzDevice2()
    mupdf.fz_run_page(page, device, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(device)
    return _classify(take_complaints())


def _classify(complaints: str) -> Damage:
    skipped = _SKIPPED in complaints
    if any(phrase in complaints for phrase in _LOST) or (skipped and _ENDS_EARLY in complaints):
        return Damage.LOST
    if skipped and _UNLOADED.search(complaints):
        return Damage.PICTURE_SKIPPED
    return Damage.SKIPPED if skipped else Damage.NONE
