"""Decodes the commonest kinds of picture to grey, doing less work for a smaller size."""

import io
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.Jpeg2KImagePlugin import Jpeg2KImageFile
from PIL.JpegImagePlugin import JpegImageFile
from zlib_ng import zlib_ng

BAND_BYTES = 1 << 18  # inflated at a time, so that the work stays in the processor's cache
_ZLIB_HEADER_BYTES = 2
_INFLATE_ERROR: Any = zlib_ng.error  # its stub does not declare a class
END_MARK = b"\xff\xd9"  # of JPEG and of JPEG 2000
_JPEG_FILLER = bytes(range(1, 255)) * 4  # holds no marker
_JPEG_NO_DATA = 128  # the grey of a block that the data did not reach
_JBIG2_HEADER_BYTES, _JBIG2_LONG_FORM, _JBIG2_UNKNOWN_LENGTH = 11, 7, 0xFFFFFFFF
_JBIG2_END_OF_PAGE = 49  # a type of segment


class Codec(Enum):
    JPEG = auto()
    JPEG_2000 = auto()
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


class Decoded(NamedTuple):
    image: Image.Image
    """In grey, with alpha if the picture has a colour key or an alpha channel."""
    damaged: bool = False


def decode(picture: Stored, shrink: int) -> Decoded | None:
    """The mean grey of each square of `shrink` pixels a side. None if the decoder refuses it."""
    try:
        return _DECODERS[picture.codec](picture, shrink)
    except (OSError, SyntaxError, ValueError, EOFError, _INFLATE_ERROR):
        return None


def reduce_bits(bits: NDArray[np.uint8], width: int, shrink: int, greys: bytes) -> Image.Image:
    """As `decode`, for rows of packed bits. `greys` are those of a 0 and of a 1."""
    side = min(shrink, 8)
    if side == 1:
        ones = np.unpackbits(bits, axis=1)
    else:
        if spare := -len(bits) % side:
            bits = np.pad(bits, ((0, spare), (0, 0)), mode="edge")
        ones = np.empty((len(bits) // side, bits.shape[1], 8 // side), np.uint8)
        for nth in range(8 // side):
            counts = np.bitwise_count(bits & np.uint8((1 << side) - 1 << 8 - side * (nth + 1)))
            ones[:, :, nth] = counts.reshape(len(ones), side, -1).sum(axis=1, dtype=np.uint8)
    # A last square that is part padding would show as a line down the edge.
    squares = Image.fromarray(ones.reshape(len(ones), -1)[:, : max(1, width // side)])
    levels = np.interp(np.arange(256), (0, side * side), tuple(greys)).round().astype(np.uint8)
    return _reduced(squares, levels.tobytes(), shrink // side)


def jbig2_breaks_off(data: memoryview) -> bool:
    """Whether a segment runs past the end. The header is that of ITU-T T.88, section 7.2."""
    at = 0
    while len(data) - at >= _JBIG2_HEADER_BYTES:
        number, flags, referred = int.from_bytes(data[at : at + 4]), data[at + 4], data[at + 5] >> 5
        at += 6
        if referred == _JBIG2_LONG_FORM:
            referred = int.from_bytes(data[at - 1 : at + 3]) & (1 << 29) - 1
            at += 3 + (referred + 8) // 8
        at += referred * (1 if number <= 256 else 2 if number <= 65536 else 4)
        at += 4 if flags & 64 else 1  # the page that it belongs to
        length = int.from_bytes(data[at : at + 4])
        if length == _JBIG2_UNKNOWN_LENGTH or flags & 63 == _JBIG2_END_OF_PAGE:
            return False
        at += 4 + length
    return not 0 < at <= len(data)


def _jpeg(picture: Stored, shrink: int) -> Decoded:
    """libjpeg fills in for data that ends early. Such a picture changes if more is added."""
    data = picture.content.rstrip(b"\0\r\n ").removesuffix(END_MARK)
    jpeg = _draft(data, picture, shrink)
    last_block = jpeg.getpixel((jpeg.width - 1, jpeg.height - 1))
    damaged = last_block in (_JPEG_NO_DATA, (_JPEG_NO_DATA,) * 3) and (
        jpeg.tobytes() != _draft(data + _JPEG_FILLER, picture, shrink).tobytes()
    )
    done = round(picture.size[0] / jpeg.width)
    return Decoded(_reduced(jpeg, picture.greys, max(1, shrink // done)), damaged)


def _draft(data: bytes, picture: Stored, shrink: int) -> Image.Image:
    jpeg = JpegImageFile(io.BytesIO(data + END_MARK))
    if (jpeg.size, jpeg.mode) != (picture.size, picture.mode):
        raise ValueError("the JPEG is not the picture that its dictionary describes")
    # The decoder then skips the colour and the fine detail, down to an eighth of the size.
    jpeg.draft("L", (max(1, jpeg.width // shrink), max(1, jpeg.height // shrink)))
    return jpeg


class _CoarseJpeg2000(Jpeg2KImageFile):
    def skip_levels(self, levels: int) -> None:
        """Pillow rounds the reduced size, and fails where OpenJPEG, which rounds up, differs."""
        self.reduce = levels
        self._size = (self.width + -self.width % 2**levels, self.height + -self.height % 2**levels)


def _jpeg_2000(picture: Stored, shrink: int, levels: int | None = None) -> Decoded:
    """Each resolution level that is skipped halves the size, and quarters the work."""
    levels = shrink.bit_length() - 1 if levels is None else levels
    coarse = _CoarseJpeg2000(io.BytesIO(picture.content))
    if (coarse.size, coarse.mode) != (picture.size, picture.mode):
        raise ValueError("the JPEG 2000 is not the picture that its dictionary describes")
    coarse.skip_levels(levels)
    try:
        coarse.load()
    except OSError:
        if not levels:
            raise
        return _jpeg_2000(picture, shrink, levels - 1)  # the file may have fewer
    return Decoded(_reduced(coarse.convert("L"), picture.greys, shrink >> levels))


def _deflated(picture: Stored, shrink: int) -> Decoded:
    (width, height), row_bytes = picture.size, picture.row_bytes
    band_rows = shrink * max(1, BAND_BYTES // (shrink * row_bytes))
    small = Image.new("L", (-(-width // shrink), -(-height // shrink)))
    for nth, band in enumerate(_bands(picture.content, band_rows * row_bytes, height * row_bytes)):
        rows = Image.frombytes(picture.mode, (width, len(band) // row_bytes), band)
        small.paste(_reduced(rows, picture.greys, shrink), (0, nth * band_rows // shrink))
    return Decoded(small)


def _png(picture: Stored, shrink: int) -> Decoded:
    # Inflated here, because Pillow says nothing if rows are missing. Each row names its filter.
    rows = b"".join(_bands(picture.content, BAND_BYTES, picture.size[1] * (picture.row_bytes + 1)))
    wrapped = zlib_ng.compress(rows, zlib_ng.Z_NO_COMPRESSION)
    whole = Image.frombytes(picture.mode, picture.size, wrapped, "zip", picture.mode)
    return Decoded(_reduced(whole, picture.greys, shrink))


_DECODERS: dict[Codec, Callable[[Stored, int], Decoded]] = {
    Codec.JPEG: _jpeg,
    Codec.JPEG_2000: _jpeg_2000,
    Codec.DEFLATE: _deflated,
    Codec.PNG: _png,
}


def _reduced(image: Image.Image, greys: bytes | None, shrink: int) -> Image.Image:
    grey = image.point(greys) if greys else image.convert("L")
    return grey.reduce(shrink) if shrink > 1 else grey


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
