"""Stores pictures in a PDF with each of its codecs.

A codec takes rows of pixels, and gives the picture's dictionary entries and its stream.
"""

import io
import struct
import zlib

import numpy as np
import pymupdf
from PIL import Image

Stored = tuple[str, bytes]
GREY, RGB = "/ColorSpace/DeviceGray", "/ColorSpace/DeviceRGB"
_BYTES, _BITS, _FLATE = "/BitsPerComponent 8", "/BitsPerComponent 1", "/Filter/FlateDecode"


def uncompressed(pixels: np.ndarray) -> Stored:
    return _BYTES, pixels.tobytes()


def deflated(pixels: np.ndarray) -> Stored:
    return _BYTES + _FLATE, zlib.compress(pixels.tobytes(), 1)


def png(pixels: np.ndarray) -> Stored:
    height, width, colors = np.atleast_3d(pixels).shape
    rises = np.diff(pixels.reshape(height, -1), axis=0, prepend=np.uint8(0))
    rows = np.insert(rises, 0, 2, axis=1)  # PNG's filter 2 is the difference from the row above
    parameters = f"/DecodeParms<</Predictor 15/Colors {colors}/Columns {width}>>"
    return _BYTES + _FLATE + parameters, zlib.compress(rows.tobytes(), 1)


def jpeg(pixels: np.ndarray, quality: int = 95) -> Stored:
    return _BYTES + "/Filter/DCTDecode", _saved(pixels, "JPEG", quality=quality, subsampling=0)


def jpeg_2000(pixels: np.ndarray, **options: object) -> Stored:
    return _BYTES + "/Filter/JPXDecode", _saved(pixels, "JPEG2000", **options)


def deflated_bits(pixels: np.ndarray) -> Stored:
    return _BITS + _FLATE, zlib.compress(np.packbits(pixels.squeeze() > 127, axis=1).tobytes())


def ccitt(pixels: np.ndarray) -> Stored:
    parameters = f"/DecodeParms<</K -1/Columns {pixels.shape[1]}>>"
    return _BITS + "/Filter/CCITTFaxDecode" + parameters, _group_4(pixels)


def jbig2(pixels: np.ndarray) -> Stored:
    """A page segment, and one generic region in MMR coding, which is CCITT's Group 4."""
    size = struct.pack(">2I8x", *pixels.shape[1::-1])
    segments = (48, size + bytes(3)), (38, size + b"\0\1" + _group_4(pixels))
    return _BITS + "/Filter/JBIG2Decode", b"".join(
        struct.pack(">IBBBI", number, kind, 0, 1, len(body)) + body
        for number, (kind, body) in enumerate(segments)
    )


def add_picture(
    document: pymupdf.Document, size: tuple[int, int], entries: str, stored: Stored
) -> int:
    """Gives the picture's object number."""
    filters, content = stored
    xref = document.get_new_xref()
    document.update_object(xref, "<<>>")
    document.update_stream(xref, content, compress=False)
    shape = f"/Width {size[0]}/Height {size[1]}/Length {len(content)}"
    document.update_object(xref, f"<</Subtype/Image{shape}{filters}{entries}>>")
    return xref


def _group_4(pixels: np.ndarray) -> bytes:
    tiff = _saved(pixels < 128, "TIFF", compression="group4", strip_size=1 << 30)
    tags = Image.open(io.BytesIO(tiff)).tag_v2
    (start,), (length,) = tags[273], tags[279]  # of the one strip
    return tiff[start : start + length]


def _saved(pixels: np.ndarray, kind: str, **options: object) -> bytes:
    Image.fromarray(pixels.squeeze()).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
