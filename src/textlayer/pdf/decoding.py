"""Decodes a MuPDF image to grey at about the size that is asked for, and keeps the result."""

import hashlib
import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops
from pymupdf import mupdf

from textlayer.model.cache import BoundedCache
from textlayer.model.picture import Grey
from textlayer.pdf.damage import pictures_complained, take_complaints
from textlayer.pdf.layout import offset_of
from textlayer.pdf.native import MEMORY, color_key, decode_range, row_prediction
from textlayer.pdf.picture_codecs import (
    END_MARK,
    Codec,
    Decoded,
    Stored,
    decode,
    jbig2_breaks_off,
    reduce_bits,
)
from textlayer.pdf.pixmaps import in_grey

MAX_PIXELS = 25_000_000  # held at once; of a larger picture MuPDF decodes only the part that shows
MAX_SHRINK = 16
# A layered scan keeps its letters in a mask, so their colours can be so many times as coarse.
# Up to the second share of such a mask's ink lies in solid areas, where detail could show.
INK_SHRINK, SOLID_SHARE = 4, 0.02
# Room for the layers of a 600 dpi scan at two sizes, or for a slide deck's backgrounds.
CACHE_BYTES = 48 << 20
CACHED_VERDICTS = 4096
# Some writers state a row or two more than they store. So small a share holds no line of print.
HARMLESS_LOSS = 0.01
ZERO_TAIL = 32  # bytes: no compressed data ends in so many zeros, though padding may

_NO_PREDICTOR, _FIRST_PNG_PREDICTOR = 1, 10
_LEVELS = bytes(range(256))
# The bindings hide the parameters' union, so their size is the room before the next field.
_COMPRESSION_PARAMS_BYTES = offset_of(mupdf.fz_compressed_buffer, "buffer") - offset_of(
    mupdf.fz_compressed_buffer, "params"
)
_WHOLE_FILE_CODECS = {mupdf.FZ_IMAGE_JPEG: Codec.JPEG, mupdf.FZ_IMAGE_JPX: Codec.JPEG_2000}


class StoredPicture:
    """Implements `Picture` for a wrapped fz_image."""

    def __init__(self, image: Any) -> None:
        self._kept = mupdf.FzImage(mupdf.ll_fz_keep_image(image))
        self._image = self._kept.m_internal
        self._buffer = mupdf.ll_fz_compressed_image_buffer(image)
        self._mask = StoredPicture(image.mask) if image.mask else None

    @property
    def key(self) -> bytes:
        return self._digest + (self._mask.key if self._mask else b"")

    @property
    def is_masked(self) -> bool:
        may_have_alpha = self._image.use_colorkey or self._codec is Codec.JPEG_2000
        return bool(self._mask or self._image.imagemask or may_have_alpha)

    def grey(self, width: int, height: int) -> Grey:
        levels, damaged = self._at(width, height)
        if levels.mode == "LA":
            levels = _on_white(*levels.split())
        if self._mask:
            alpha, mask_damaged = self._mask._at(width, height)
            levels, damaged = _on_white(levels, alpha.getchannel(0)), damaged or mask_damaged
        elif self._image.imagemask:
            levels = ImageChops.invert(levels)
        return Grey(np.array(levels), damaged)

    def is_damaged(self) -> bool:
        damaged = _damaged.get(self._digest)
        if damaged is None:
            damaged = self.decode(1, 1).damaged
        return damaged or bool(self._mask and self._mask.is_damaged())

    def decode_quickly(self, width: float, height: float) -> Decoded | None:
        """As `decode`, or None if MuPDF must decode it."""
        shrink = self._shrink(width, height)
        if not self._buffer or self._pixels(shrink) > MAX_PIXELS:
            return None
        if not self._image.use_colorkey:
            return self._decoded("quickly", shrink, self._by_codec)
        # MuPDF keeps a mask's /Matte in place of a colour key.
        is_on_black = self._mask and not any(color_key(self._image))
        return self._decoded("quickly", shrink, self._without_matte) if is_on_black else None

    def decode(self, width: float, height: float) -> Decoded:
        """The picture without its mask, to be drawn at this size."""
        decoded = self.decode_quickly(width, height)
        decoded = decoded or self._decoded("by MuPDF", self._shrink(width, height), self._by_mupdf)
        assert decoded
        return decoded

    def _at(self, width: int, height: int) -> Decoded:
        decoded = self.decode(width, height)
        enlarged = width > decoded.image.width
        method = Image.Resampling.BILINEAR if enlarged else Image.Resampling.HAMMING
        return Decoded(decoded.image.resize((width, height), method), decoded.damaged)

    def _shrink(self, width: float, height: float) -> int:
        """The power of two that leaves the picture two pixels more than it is drawn with."""
        spare = min(self._image.w / (width + 2), self._image.h / (height + 2))
        if self._codec is Codec.JPEG_2000 and self._mask and self._mask._is_print(width, height):
            spare *= INK_SHRINK
        shrink = min(1 << int(math.log2(spare)), MAX_SHRINK) if spare >= 2 else 1
        # MuPDF would decode the whole of it, at 17 bytes a pixel.
        while self._codec is Codec.JPEG_2000 and self._pixels(shrink) > MAX_PIXELS:
            shrink *= 2
        return shrink

    def _is_print(self, width: float, height: float) -> bool:
        """Whether this mask holds thin strokes, so that the picture only gives them a colour."""
        if self._image.bpc != 1 or not (decoded := self.decode_quickly(width, height)):
            return False
        cover = np.asarray(decoded.image.reduce(2 * INK_SHRINK))
        return bool(255 * np.count_nonzero(cover == 255) <= SOLID_SHARE * cover.sum())

    def _pixels(self, shrink: int) -> int:
        return int(self._image.w * self._image.h // shrink**2)

    def _decoded(
        self, how: str, shrink: int, work: Callable[[int], Decoded | None]
    ) -> Decoded | None:
        key = self.key, how, shrink
        if (entry := _decodings.get(key)) is None:
            decoded = work(shrink)
            if decoded and self._breaks_off():
                decoded = decoded._replace(damaged=True)
            pixels = decoded.image.width * decoded.image.height if decoded else 0
            _decodings.keep(key, entry := (decoded, self), pixels + len(self._content))
        if decoded := entry[0]:
            _damaged.keep(self._digest, decoded.damaged)
        return decoded

    def _by_codec(self, shrink: int) -> Decoded | None:
        image, codec = self._image, self._codec
        if image.bpc == image.n == 1 and codec not in _WHOLE_FILE_CODECS.values():
            return self._from_bits(shrink)
        mode = self._mode()
        if not (image.bpc == 8 and codec and mode):
            return None
        greys = self._greys if mode == "L" and self._greys != _LEVELS else None
        return decode(Stored(bytes(self._content), codec, (image.w, image.h), mode, greys), shrink)

    def _without_matte(self, shrink: int) -> Decoded | None:
        """Office stores a transparent picture already blended with black."""
        assert self._mask
        if not (decoded := self._by_codec(shrink)):
            return None
        alpha = self._mask.decode(*(side - 2 for side in decoded.image.size)).image.getchannel(0)
        blended = Image.merge("La", (decoded.image, alpha.resize(decoded.image.size)))
        return decoded._replace(image=blended.convert("LA").getchannel(0))

    def _from_bits(self, shrink: int) -> Decoded | None:
        """JBIG2 and CCITT cannot be decoded small, so their bits are kept for other sizes."""
        image = self._image
        if self._stream_bytes > MAX_PIXELS:
            return None
        if (entry := _bits.get(self._digest)) is None:
            _bits.keep(self._digest, entry := (*self._read_bits(), self), self._stream_bytes)
        bits, damaged, _ = entry
        if damaged:
            return None
        top = 1 if self._is_indexed else 255
        ends = decode_range(image)[:: -1 if image.imagemask else 1]
        greys = bytes(self._greys[min(255, max(0, round(end * top)))] for end in ends)
        return Decoded(reduce_bits(bits, image.w, shrink, greys))

    def _read_bits(self) -> tuple[NDArray[np.uint8], bool]:
        rows = bytearray(self._stream_bytes)
        take_complaints()  # those of earlier work
        length = mupdf.fz_read(self._open(), mupdf.python_mutable_buffer_data(rows), len(rows))
        damaged = pictures_complained() or length < len(rows)
        return np.frombuffer(rows, np.uint8).reshape(self._image.h, -1), damaged

    def _by_mupdf(self, shrink: int) -> Decoded:
        """It takes any codec and colour space, and makes what it can of a damaged picture."""
        image = self._image
        size = mupdf.FzMatrix(
            max(1, image.w // shrink - 2), 0, 0, max(1, image.h // shrink - 2), 0, 0
        )
        take_complaints()  # those of earlier work
        try:
            pixmap = mupdf.FzPixmap(
                mupdf.ll_fz_get_pixmap_from_image(image, None, size.internal())[0]
            )
        except (mupdf.FzErrorFormat, mupdf.FzErrorLibrary, mupdf.FzErrorUnsupported):
            return Decoded(Image.new("L", (1, 1), 255), damaged=True)
        damaged = pictures_complained() and not self._lacks_only_last_rows()
        if pixmap.m_internal.colorspace:
            pixmap = in_grey(pixmap)
        # MuPDF's colours are multiplied by their alpha.
        mode, samples = "L" if pixmap.n() == 1 else "La", pixmap.fz_pixmap_samples_memoryview()
        levels = Image.frombytes(mode, (pixmap.w(), pixmap.h()), bytes(samples))
        return Decoded(levels.convert(mode.upper()), damaged)

    def _lacks_only_last_rows(self) -> bool:
        if not self._buffer or self._codec in _WHOLE_FILE_CODECS.values():
            return False
        return self._is_nearly_whole(self._open())

    def _breaks_off(self) -> bool:
        """Damage that no decoder reports: JBIG2 that is cut short, and data that turns to zeros,
        as an unfinished download's does."""
        kind = self._buffer.params.type if self._buffer else mupdf.FZ_IMAGE_RAW
        if kind in (mupdf.FZ_IMAGE_RAW, mupdf.FZ_IMAGE_JPEG):
            return False
        data = self._content
        if zeroed := data[-ZERO_TAIL:] == bytes(ZERO_TAIL):
            data = data[: len(bytes(data).rstrip(b"\0")) + ZERO_TAIL]
        if kind == mupdf.FZ_IMAGE_JBIG2:
            return jbig2_breaks_off(data)
        if not zeroed or kind == mupdf.FZ_IMAGE_JPX:
            return zeroed and data[-ZERO_TAIL - 2 : -ZERO_TAIL] != END_MARK
        source = mupdf.fz_open_memory(mupdf.python_buffer_data(data), len(data))
        rows = mupdf.ll_fz_open_image_decomp_stream(source.m_internal, self._buffer.params)[0]
        return not self._is_nearly_whole(mupdf.FzStream(rows))

    def _is_nearly_whole(self, rows: Any) -> bool:
        length: int = mupdf.fz_skip(rows, self._stream_bytes)
        return not pictures_complained() and length >= (1 - HARMLESS_LOSS) * self._stream_bytes

    def _open(self) -> Any:
        return mupdf.FzStream(mupdf.ll_fz_open_compressed_buffer(self._buffer))

    @property
    def _stream_bytes(self) -> int:
        image = self._image
        return int(-(-image.w * image.n * image.bpc // 8) * image.h)

    @cached_property
    def _content(self) -> memoryview:
        if self._buffer:
            return memoryview(mupdf.ll_fz_buffer_storage_memoryview(self._buffer.buffer, 0))
        self._pixmap = mupdf.fz_get_unscaled_pixmap_from_image(self._kept)  # owns the bytes
        return memoryview(self._pixmap.fz_pixmap_samples_memoryview())

    @cached_property
    def _digest(self) -> bytes:
        """Of all that its pixels depend on. JBIG2's shared symbols count by their address, which
        is not used again while a cache holds the picture."""
        image = self._image
        digest = hashlib.sha256(self._content)
        shape = image.w, image.h, image.n, image.bpc, image.imagemask, image.use_colorkey
        digest.update(repr(shape).encode() + self._greys)
        ranges = 2 * 4 * image.n  # two floats or ints for each colour
        fields = [(int(image.decode), ranges), (int(image.colorkey), ranges)]
        if self._buffer:
            fields.append((int(self._buffer.params.this), _COMPRESSION_PARAMS_BYTES))
        for address, length in fields:
            digest.update(MEMORY[address : address + length])
        return digest.digest()

    @cached_property
    def _greys(self) -> bytes:
        """What MuPDF makes of each entry of a palette, or of a ramp in any other space."""
        if not (space := self._image.colorspace):
            return _LEVELS
        kept = mupdf.FzColorspace(mupdf.ll_fz_keep_colorspace(space))
        ramp = mupdf.fz_new_pixmap(kept, len(_LEVELS), 1, mupdf.FzSeparations(), 0)
        ramp.fz_pixmap_samples_memoryview()[:] = _LEVELS * space.n
        grey = in_grey(ramp)  # owns the bytes
        return bytes(grey.fz_pixmap_samples_memoryview())

    @property
    def _is_indexed(self) -> bool:
        space = self._image.colorspace
        return bool(space and mupdf.ll_fz_colorspace_is_indexed(space))

    def _mode(self) -> str | None:
        """None also where /Decode gives the bytes another meaning than the usual one."""
        image = self._image
        if decode_range(image) != (0, 255) if self._is_indexed else image.use_decode:
            return None
        if image.n == 1:
            return "L"
        return "RGB" if mupdf.ll_fz_colorspace_is_rgb(image.colorspace) else None

    @cached_property
    def _codec(self) -> Codec | None:
        image, kind = self._image, self._buffer.params.type if self._buffer else None
        if kind != mupdf.FZ_IMAGE_FLATE:
            # These decoders average the stored values, which a palette's numbers do not allow.
            return None if self._is_indexed else _WHOLE_FILE_CODECS.get(kind)
        columns, colors, predictor, bits = row_prediction(self._buffer)
        if predictor <= _NO_PREDICTOR:
            return Codec.DEFLATE
        fits_image = (columns, colors, bits) == (image.w, image.n, 8)
        is_png = predictor >= _FIRST_PNG_PREDICTOR and fits_image
        return Codec.PNG if is_png and self._pixels(1) <= MAX_PIXELS else None


_decodings: BoundedCache[tuple[bytes, str, int], tuple[Decoded | None, StoredPicture]] = (
    BoundedCache(CACHE_BYTES)
)
_bits: BoundedCache[bytes, tuple[NDArray[np.uint8], bool, StoredPicture]] = BoundedCache(MAX_PIXELS)
_damaged: BoundedCache[bytes, bool] = BoundedCache(CACHED_VERDICTS)


def _on_white(levels: Image.Image, alpha: Image.Image) -> Image.Image:
    return Image.composite(levels, Image.new("L", levels.size, 255), alpha)
