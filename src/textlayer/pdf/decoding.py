"""Decodes JPEG and deflated pictures to grey, at a reduced size, with Pillow and zlib-ng."""

import io
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile
from zlib_ng import zlib_ng

BAND_BYTES = 1 << 18  # inflated at a time, so that the work stays in the processor's cache
KEPT_PICTURES = 4  # a page's second render, and the next slide, draw the same few again
_ZLIB_HEADER_BYTES = 2
_INFLATE_ERROR: Any = zlib_ng.error  # its stub does not declare a class


class Codec(Enum):
    JPEG = auto()
    DEFLATE = auto()
    PNG = auto()
    """Deflated, with rows that are differences."""


class Stored(NamedTuple):
    content: bytes
    codec: Codec
    size: tuple[int, int]
    mode: str
    """As Pillow names it."""
    greys: bytes | None
    """The grey that each value stands for, in a picture with a palette or a single ink."""

    @property
    def row_bytes(self) -> int:
        return self.size[0] * Image.getmodebands(self.mode)


@lru_cache(maxsize=KEPT_PICTURES)
def decode(picture: Stored, shrink: int) -> Image.Image | None:
    """The mean grey of each square of `shrink` pixels a side. None if the picture is damaged."""
    try:
        return _DECODERS[picture.codec](picture, shrink)
    except (OSError, SyntaxError, ValueError, EOFError, _INFLATE_ERROR):
        return None


def _jpeg(picture: Stored, shrink: int) -> Image.Image | None:
    jpeg = JpegImageFile(io.BytesIO(picture.content))
    if (jpeg.size, jpeg.mode) != (picture.size, picture.mode):
        return None
    width, height = jpeg.size
    # The decoder then skips the colour and the fine detail, down to an eighth of the size.
    jpeg.draft("L", (width // shrink, height // shrink))
    return _reduced(jpeg, picture.greys, shrink // round(width / jpeg.width))


def _deflated(picture: Stored, shrink: int) -> Image.Image:
    (width, height), row_bytes = picture.size, picture.row_bytes
    band_rows = shrink * max(1, BAND_BYTES // (shrink * row_bytes))
    small = Image.new("L", (-(-width // shrink), -(-height // shrink)))
    for nth, band in enumerate(_bands(picture.content, band_rows * row_bytes, height * row_bytes)):
        rows = Image.frombytes(picture.mode, (width, len(band) // row_bytes), band)
        small.paste(_reduced(rows, picture.greys, shrink), (0, nth * band_rows // shrink))
    return small


def _png(picture: Stored, shrink: int) -> Image.Image:
    # Inflated here, because Pillow says nothing if rows are missing. Each row names its filter.
    rows = b"".join(_bands(picture.content, BAND_BYTES, picture.size[1] * (picture.row_bytes + 1)))
    wrapped = zlib_ng.compress(rows, zlib_ng.Z_NO_COMPRESSION)
    whole = Image.frombytes(picture.mode, picture.size, wrapped, "zip", picture.mode)
    return _reduced(whole, picture.greys, shrink)


_DECODERS = {Codec.JPEG: _jpeg, Codec.DEFLATE: _deflated, Codec.PNG: _png}


def _reduced(image: Image.Image, greys: bytes | None, shrink: int) -> Image.Image:
    return (image.point(greys) if greys else image).reduce(shrink).convert("L")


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
