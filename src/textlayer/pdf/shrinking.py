"""A MuPDF device that hands on large pictures already grey and small.

Scans and screenshots have far more pixels, and more colours, than a render needs. MuPDF averages
squares of them in the same way, but takes several times as long to decode them.
"""

import math
from typing import Any

from pymupdf import _mupdf, mupdf

from textlayer.pdf.relay import Relay

MIN_PIXELS = 250_000  # MuPDF is quick enough with a smaller picture, which it also keeps


class ShrinkingDevice(Relay):
    def __init__(self, target: Any, bounds: Any) -> None:
        super().__init__(target)
        self.damaged = False
        self._bounds = mupdf.FzRect(bounds)
        self.use_virtual_fill_image()
        self.use_virtual_fill_image_mask()
        self.use_virtual_clip_image_mask()

    def fill_image(self, _: Any, image: Any, ctm: Any, *style: Any) -> None:
        self._pass_on(_mupdf.ll_fz_fill_image, image, ctm, *style)

    def fill_image_mask(self, _: Any, image: Any, ctm: Any, *style: Any) -> None:
        self._pass_on(_mupdf.ll_fz_fill_image_mask, image, ctm, *style)

    def clip_image_mask(self, _: Any, image: Any, ctm: Any, scissor: Any) -> None:
        self._pass_on(_mupdf.ll_fz_clip_image_mask, image, ctm, scissor)

    def _pass_on(self, call: Any, image: Any, ctm: Any, *rest: Any) -> None:
        small = self._smaller(image, ctm)
        call(self._target, small.m_internal if small else image, ctm, *rest)

    def _smaller(self, image: Any, ctm: Any) -> Any:
        """None for a picture that is left to MuPDF."""
        # MuPDF gives up the rest of the page at a damaged JPEG 2000, so it is handed none.
        is_jpx = mupdf.ll_fz_compressed_image_type(image) == mupdf.FZ_IMAGE_JPX
        if not (is_jpx or image.w * image.h >= MIN_PIXELS) or not self._shows(ctm):
            return None
        from textlayer.pdf.decoding import StoredPicture  # loads Pillow

        picture = StoredPicture(image)
        drawn = math.hypot(ctm.a, ctm.b), math.hypot(ctm.c, ctm.d)
        decoded = picture.decode(*drawn) if is_jpx else picture.decode_quickly(*drawn)
        if not decoded or decoded.image.mode != "L":
            return None
        self.damaged |= decoded.damaged
        is_mask = image.colorspace is None
        space = mupdf.FzColorspace() if is_mask else mupdf.fz_device_gray()
        pixmap = mupdf.fz_new_pixmap(space, *decoded.image.size, mupdf.FzSeparations(), is_mask)
        pixmap.fz_pixmap_samples_memoryview()[:] = decoded.image.tobytes()
        return mupdf.fz_new_image_from_pixmap(pixmap, mupdf.FzImage())

    def _shows(self, ctm: Any) -> bool:
        whole = mupdf.fz_transform_rect(mupdf.FzRect(0, 0, 1, 1), mupdf.FzMatrix(ctm))
        return not mupdf.fz_is_empty_rect(mupdf.fz_intersect_rect(whole, self._bounds))
