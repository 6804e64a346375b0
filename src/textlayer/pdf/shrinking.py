"""A MuPDF device that hands on large pictures already grey and small.

Scans and screenshots have far more pixels, and more colours, than a render needs. MuPDF averages
squares of them in the same way, but takes several times as long to decode them.
"""

import math
from typing import Any

from pymupdf import _mupdf, mupdf

from textlayer.pdf.decoding import Codec, Stored, decode
from textlayer.pdf.native import decode_range, row_prediction
from textlayer.pdf.relay import Relay

MIN_PIXELS = 250_000  # MuPDF is quick enough with a smaller picture, which it also keeps
MAX_PIXELS = 25_000_000  # held at once; of a larger picture MuPDF decodes only the part that shows
MAX_SHRINK = 16

_NO_PREDICTOR, _FIRST_PNG_PREDICTOR = 1, 10
_LEVELS = bytes(range(256))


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
        """None for a picture that is left to MuPDF, which draws what it can of a damaged one."""
        if image.w * image.h < MIN_PIXELS or not self._shows(ctm):
            return None
        shrink = _shrink(image, ctm)
        stored = _stored(image, shrink)
        if not (stored and (small := decode(stored, shrink))):
            return None
        is_mask = image.colorspace is None
        space = mupdf.FzColorspace() if is_mask else mupdf.fz_device_gray()
        pixmap = mupdf.fz_new_pixmap(space, *small.size, mupdf.FzSeparations(), is_mask)
        pixmap.fz_pixmap_samples_memoryview()[:] = small.tobytes()
        return mupdf.fz_new_image_from_pixmap(pixmap, mupdf.FzImage())

    def _shows(self, ctm: Any) -> bool:
        whole = mupdf.fz_transform_rect(mupdf.FzRect(0, 0, 1, 1), mupdf.FzMatrix(ctm))
        return not mupdf.fz_is_empty_rect(mupdf.fz_intersect_rect(whole, self._bounds))


def _shrink(image: Any, ctm: Any) -> int:
    """The power of two that leaves a picture two pixels more than it is drawn with."""
    spare = min(image.w / (math.hypot(ctm.a, ctm.b) + 2), image.h / (math.hypot(ctm.c, ctm.d) + 2))
    return min(1 << int(math.log2(spare)), MAX_SHRINK) if spare >= 2 else 1


def _stored(image: Any, shrink: int) -> Stored | None:
    """None unless its stream decodes to a byte for each colour of each pixel."""
    if image.bpc != 8 or image.use_colorkey or image.w * image.h > MAX_PIXELS * shrink**2:
        return None
    buffer = mupdf.ll_fz_compressed_image_buffer(image)
    if not (buffer and (mode := _mode(image)) and (codec := _codec(image, buffer))):
        return None
    content = bytes(mupdf.ll_fz_buffer_storage_memoryview(buffer.buffer, 0))
    greys = _greys(image.colorspace) if mode == "L" and image.colorspace else _LEVELS
    return Stored(content, codec, (image.w, image.h), mode, None if greys == _LEVELS else greys)


def _mode(image: Any) -> str | None:
    """None also where /Decode gives the bytes another meaning than the usual one."""
    is_indexed = image.colorspace and mupdf.ll_fz_colorspace_is_indexed(image.colorspace)
    if decode_range(image) != (0, 255) if is_indexed else image.use_decode:
        return None
    if image.n == 1:
        return "L"
    return "RGB" if mupdf.ll_fz_colorspace_is_rgb(image.colorspace) else None


def _codec(image: Any, buffer: Any) -> Codec | None:
    if buffer.params.type == mupdf.FZ_IMAGE_JPEG:
        return Codec.JPEG
    if buffer.params.type != mupdf.FZ_IMAGE_FLATE:
        return None
    columns, colors, predictor, bits = row_prediction(buffer)
    if predictor <= _NO_PREDICTOR:
        return Codec.DEFLATE
    is_png = predictor >= _FIRST_PNG_PREDICTOR and (columns, colors, bits) == (image.w, image.n, 8)
    return Codec.PNG if is_png and image.w * image.h <= MAX_PIXELS else None


def _greys(space: Any) -> bytes:
    """What MuPDF makes of each entry of a palette, or each tint of an ink."""
    kept = mupdf.FzColorspace(mupdf.ll_fz_keep_colorspace(space))
    ramp = mupdf.fz_new_pixmap(kept, len(_LEVELS), 1, mupdf.FzSeparations(), 0)
    ramp.fz_pixmap_samples_memoryview()[:] = _LEVELS
    defaults = mupdf.FzDefaultColorspaces(None)
    grey = mupdf.fz_convert_pixmap(
        ramp, mupdf.fz_device_gray(), mupdf.FzColorspace(), defaults, mupdf.FzColorParams(), 0
    )
    return bytes(grey.fz_pixmap_samples_memoryview())
