"""A MuPDF device that shrinks large deflated pictures itself, several times as fast as MuPDF.

Screenshots and charts are often stored so, with far more pixels than a render has. MuPDF averages
squares of them in the same way, but inflates and adds a byte at a time.
"""

import io
import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pymupdf import _mupdf, mupdf
from zlib_ng import zlib_ng

from textlayer.pdf.native import has_predictor
from textlayer.pdf.relay import Relay

MIN_PIXELS = 500_000  # MuPDF is quicker with a smaller picture, which it also keeps
MAX_HALVINGS = 4  # the sum of a square then still fits in 16 bits
BAND_BYTES = 1 << 18  # inflated at a time, so that the work stays in the processor's cache
_ZLIB_HEADER_BYTES = 2
_INFLATE_ERROR: Any = zlib_ng.error  # its stub does not declare a class


class ShrinkingDevice(Relay):
    def __init__(self, target: Any, bounds: Any) -> None:
        super().__init__(target)
        self._bounds = mupdf.FzRect(bounds)
        self.use_virtual_fill_image()
        self.use_virtual_clip_image_mask()

    def fill_image(self, _: Any, image: Any, ctm: Any, *style: Any) -> None:
        small = self._smaller(image, ctm)
        _mupdf.ll_fz_fill_image(self._target, small.m_internal if small else image, ctm, *style)

    def clip_image_mask(self, _: Any, image: Any, ctm: Any, scissor: Any) -> None:
        small = self._smaller(image, ctm)
        _mupdf.ll_fz_clip_image_mask(
            self._target, small.m_internal if small else image, ctm, scissor
        )

    def _smaller(self, image: Any, ctm: Any) -> Any:
        """None for a picture that is left to MuPDF."""
        halvings = image.w * image.h >= MIN_PIXELS and _halvings(image, ctm)
        if not (halvings and _is_plain(image) and self._mostly_shows(ctm)):
            return None
        stored = mupdf.ll_fz_compressed_image_buffer(image).buffer
        deflated = bytes(mupdf.ll_fz_buffer_storage_memoryview(stored, 0))
        try:
            pixels = _shrunk(deflated, image.w, image.h, image.n, halvings)
        except (
            EOFError,
            _INFLATE_ERROR,
        ):  # MuPDF draws what it can of a damaged picture, and says so
            return None
        height, width = pixels.shape
        space = mupdf.FzColorspace(mupdf.ll_fz_keep_colorspace(image.colorspace))
        is_mask = image.colorspace is None
        pixmap = mupdf.fz_new_pixmap(space, width, height, mupdf.FzSeparations(), is_mask)
        pixmap.fz_pixmap_samples_memoryview()[:] = pixels.tobytes()
        return mupdf.fz_new_image_from_pixmap(pixmap, mupdf.FzImage())

    def _mostly_shows(self, ctm: Any) -> bool:
        """MuPDF decodes only the part that shows."""
        whole = mupdf.fz_transform_rect(mupdf.FzRect(0, 0, 1, 1), mupdf.FzMatrix(ctm))
        shown = mupdf.fz_intersect_rect(whole, self._bounds)
        return bool(2 * mupdf.fz_rect_area(shown) > mupdf.fz_rect_area(whole))


def _halvings(image: Any, ctm: Any) -> int:
    """How often a picture can be halved, and still have two pixels more than it is drawn with."""
    spare = min(image.w / (math.hypot(ctm.a, ctm.b) + 2), image.h / (math.hypot(ctm.c, ctm.d) + 2))
    return min(int(math.log2(spare)), MAX_HALVINGS) if spare >= 2 else 0


def _is_plain(image: Any) -> bool:
    """Whether its stream inflates to a byte for each colour of each pixel, as it is painted."""
    if image.bpc != 8 or image.imagemask or image.use_decode or image.use_colorkey:
        return False
    if image.colorspace and mupdf.ll_fz_colorspace_is_indexed(image.colorspace):
        return False
    stored = mupdf.ll_fz_compressed_image_buffer(image)
    return bool(stored and stored.params.type == mupdf.FZ_IMAGE_FLATE and not has_predictor(stored))


@lru_cache(maxsize=2)  # a backdrop and its mask, from one slide to the next
def _shrunk(
    deflated: bytes, width: int, height: int, colors: int, halvings: int
) -> NDArray[np.void]:
    """The mean of each square of pixels."""
    side, row_bytes = 1 << halvings, width * colors
    small = np.empty((-(-height // side), -(-width // side)), f"V{colors}")
    band_rows, top = side * max(1, BAND_BYTES // (side * row_bytes)), 0
    for inflated in _bands(deflated, band_rows * row_bytes, height * row_bytes):
        band = np.frombuffer(inflated, np.uint8).reshape(-1, row_bytes)
        if short := -len(band) % side:
            band = np.pad(band, ((0, short), (0, 0)), mode="edge")
        rows = len(band) // side
        sums = np.empty((rows, small.shape[1] * side, colors), np.uint16)
        sums[:, :width] = band.reshape(rows, side, width, colors).sum(axis=1, dtype=np.uint16)
        sums[:, width:] = sums[:, width - 1 : width]
        # Adding to every pixel is quicker than picking out the first of each square.
        flat = sums.ravel()
        for halving in range(halvings):
            flat[: -colors << halving] += flat[colors << halving :]
        means = (flat >> 2 * halvings).astype(np.uint8).view(small.dtype)
        small[top : top + rows] = means[::side].reshape(rows, -1)
        top += rows
    return small


def _bands(deflated: bytes, size: int, total: int) -> Iterator[bytes]:
    """The checksum is not read, since MuPDF overlooks a wrong one."""
    inflater, source = zlib_ng.decompressobj(-zlib_ng.MAX_WBITS), io.BytesIO(deflated)
    zlib_ng.decompressobj().decompress(source.read(_ZLIB_HEADER_BYTES))  # raises if it is wrong
    for start in range(0, total, size):
        band, wanted = b"", min(size, total - start)
        while len(band) < wanted:
            piece = inflater.unconsumed_tail or source.read(BAND_BYTES // 8)
            more = inflater.decompress(piece, wanted - len(band))
            if not more and (inflater.eof or not piece):
                raise EOFError
            band += more
        yield band
