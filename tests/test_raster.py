"""Large pictures are decoded outside MuPDF, and must come out as MuPDF draws them."""

import io
import zlib

import numpy as np
import pymupdf
import pytest
from PIL import Image

from textlayer.pdf import decoding, raster

BOX = (0, 0, 200, 200)
GREY, RGB = "/ColorSpace/DeviceGray", "/ColorSpace/DeviceRGB"
PALETTE = f"/ColorSpace[/Indexed/DeviceRGB 255<{np.random.default_rng(0).bytes(768).hex()}>]"
INK = "/ColorSpace[/Separation/Spot/DeviceGray<</FunctionType 2/Domain[0 1]/C0[1]/C1[0]/N 1>>]"
FLATE, JPEG = "/Filter/FlateDecode", "/Filter/DCTDecode"


def patches(width, height, colors):
    side = width // 9
    squares = np.random.default_rng(width).integers(0, 256, (height, width, colors), np.uint8)
    return squares.repeat(side, axis=0)[:height].repeat(side, axis=1)[:, :width]


def deflated(pixels):
    return FLATE, zlib.compress(pixels.tobytes(), 1)


def png(pixels):
    height, width, colors = pixels.shape
    rises = np.diff(pixels.reshape(height, -1), axis=0, prepend=np.uint8(0))
    rows = np.insert(rises, 0, 2, axis=1)  # PNG's filter 2 is the difference from the row above
    parameters = f"/DecodeParms<</Predictor 15/Colors {colors}/Columns {width}>>"
    return FLATE + parameters, zlib.compress(rows.tobytes(), 1)


def jpeg(pixels):
    Image.fromarray(pixels.squeeze()).save(file := io.BytesIO(), "JPEG", quality=95, subsampling=0)
    return JPEG, file.getvalue()


def add_picture(document, size, entries, stored):
    filters, content = stored
    xref = document.get_new_xref()
    document.update_object(xref, "<<>>")
    document.update_stream(xref, content, compress=False)
    shape = f"/Width {size[0]}/Height {size[1]}/BitsPerComponent 8/Length {len(content)}"
    document.update_object(xref, f"<</Subtype/Image{shape}{filters}{entries}>>")
    return xref


def rendered(size, entries, stored, masked=False, **placing):
    """Our render, MuPDF's own, and how many pictures were handed to our decoder."""
    document = pymupdf.open()
    page = document.new_page(width=200, height=200)
    if masked:
        entries += f"/SMask {add_picture(document, size, GREY, deflated(patches(*size, 1)))} 0 R"
    xref = add_picture(document, size, entries, stored)
    page.insert_image(**{"rect": BOX, **placing}, xref=xref)
    page = pymupdf.open(stream=document.tobytes())[0]
    decoding.decode.cache_clear()
    ours = raster.render(page.this, 1, BOX, 10**6)
    own = np.frombuffer(page.get_pixmap(colorspace="gray").samples, np.uint8).reshape(200, 200)
    return ours, own.astype(int), decoding.decode.cache_info().currsize


def assert_alike(ours, own):
    assert own.std() > 10
    assert not ours.damaged
    # Where a side does not halve evenly, an edge may land a part of a pixel away.
    assert abs(ours.pixels - own).mean() < 3
    assert np.percentile(abs(ours.pixels - own), 70) <= 2


@pytest.mark.parametrize("size", [(720, 720), (1001, 1003), (1701, 1650)])
@pytest.mark.parametrize(
    ("store", "space", "colors"),
    [
        *[(store, GREY, 1) for store in (deflated, png, jpeg)],
        *[(store, RGB, 3) for store in (deflated, png, jpeg)],
        (deflated, PALETTE, 1),
        (png, PALETTE, 1),
        (deflated, INK, 1),
    ],
    ids=lambda value: str(getattr(value, "__name__", value))[:22],
)
def test_a_picture_looks_as_mupdf_draws_it(size, store, space, colors):
    ours, own, decoded = rendered(size, space, store(patches(*size, colors)))
    assert decoded == 1
    assert_alike(ours, own)


@pytest.mark.parametrize(
    "placing",
    [{}, {"rotate": 90}, {"rect": (10.3, 20.6, 150.2, 170.9)}, {"rect": (-300, -300, 400, 400)}],
    ids=str,
)
def test_a_masked_picture_lands_where_mupdf_puts_it(placing):
    size = (900, 800)
    ours, own, decoded = rendered(size, RGB, deflated(patches(*size, 3)), masked=True, **placing)
    assert decoded == 2
    assert_alike(ours, own)


@pytest.mark.parametrize(
    "entries",
    [
        GREY + "/Decode[1 0]",
        GREY + "/Mask[0 128]",
        GREY + "/DecodeParms<</Predictor 2/Columns 900>>",
        PALETTE + "/Decode[255 0]",
    ],
    ids=["decode", "colour key", "TIFF predictor", "palette backwards"],
)
def test_a_picture_whose_bytes_are_not_its_colours_is_left_to_mupdf(entries):
    ours, own, decoded = rendered((900, 900), entries, deflated(patches(900, 900, 1)))
    assert not decoded
    assert np.array_equal(ours.pixels, own)


@pytest.mark.parametrize("store", [deflated, png, jpeg])
@pytest.mark.parametrize("damage", ["cut short", "too few rows", "no header"])
def test_a_damaged_picture_is_left_to_mupdf(store, damage):
    filters, content = store(patches(900, 400 if damage == "too few rows" else 900, 1))
    damaged = {"cut short": content[: len(content) // 2], "no header": bytes(2) + content[2:]}
    ours, own, _ = rendered((900, 900), GREY, (filters, damaged.get(damage, content)))
    assert np.array_equal(ours.pixels, own)
    assert ours.damaged


def test_a_wrong_checksum_is_no_damage():
    filters, content = deflated(patches(900, 900, 1))
    assert_alike(*rendered((900, 900), GREY, (filters, content[:-4] + bytes(4)))[:2])
