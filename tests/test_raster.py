"""Large deflated pictures are shrunk outside MuPDF, and must come out as MuPDF draws them."""

import zlib

import numpy as np
import pymupdf
import pytest

from textlayer.pdf import raster, shrinking

BOX = (0, 0, 200, 200)
GREY, RGB = "/ColorSpace/DeviceGray", "/ColorSpace/DeviceRGB"


def patches(width, height, colors):
    squares = np.random.default_rng(width).integers(0, 256, (height, width, colors), np.uint8)
    return squares.repeat(21, axis=0)[:height].repeat(21, axis=1)[:, :width].tobytes()


def add_picture(document, width, height, entries, deflated):
    xref = document.get_new_xref()
    document.update_object(xref, "<<>>")
    document.update_stream(xref, deflated, compress=False)
    size = f"/Width {width}/Height {height}/BitsPerComponent 8/Length {len(deflated)}"
    document.update_object(xref, f"<</Subtype/Image{size}/Filter/FlateDecode{entries}>>")
    return xref


def rendered(width, height, entries, deflated, masked=False):
    """Our render, MuPDF's own, and how many pictures were shrunk here."""
    document = pymupdf.open()
    page = document.new_page(width=200, height=200)
    if masked:
        mask = add_picture(document, width, height, GREY, zlib.compress(patches(width, height, 1)))
        entries += f"/SMask {mask} 0 R"
    page.insert_image(BOX, xref=add_picture(document, width, height, entries, deflated))
    page = pymupdf.open(stream=document.tobytes())[0]
    shrinking._shrunk.cache_clear()
    ours = raster.render(page.this, 1, BOX, 10**6)
    own = np.frombuffer(page.get_pixmap(colorspace="gray").samples, np.uint8).reshape(200, 200)
    return ours, own.astype(int), shrinking._shrunk.cache_info().currsize


@pytest.mark.parametrize(("width", "height"), [(720, 720), (1001, 1003), (1701, 1650)])
@pytest.mark.parametrize(
    ("space", "colors", "masked"),
    [(GREY, 1, False), (RGB, 3, False), (RGB, 3, True), ("/ColorSpace/DeviceCMYK", 4, False)],
)
def test_a_shrunk_picture_looks_as_mupdf_draws_it(width, height, space, colors, masked):
    deflated = zlib.compress(patches(width, height, colors), 1)
    ours, own, shrunk = rendered(width, height, space, deflated, masked)
    assert shrunk == 1 + masked
    assert own.std() > 10
    assert abs(ours.pixels - own).max() <= 2


@pytest.mark.parametrize(
    "entries",
    [
        GREY + "/Decode[1 0]",
        GREY + "/Mask[0 128]",
        GREY + "/DecodeParms<</Predictor 2/Columns 900>>",
        f"/ColorSpace[/Indexed/DeviceGray 255<{bytes(range(255, -1, -1)).hex()}>]",
    ],
    ids=["decode", "colour key", "predictor", "palette"],
)
def test_a_picture_whose_bytes_are_not_its_colours_is_left_to_mupdf(entries):
    ours, own, shrunk = rendered(900, 900, entries, zlib.compress(patches(900, 900, 1)))
    assert not shrunk
    assert np.array_equal(ours.pixels, own)


def test_a_picture_that_is_cut_short_is_damaged_and_a_wrong_checksum_is_not():
    pixels = patches(900, 900, 1)
    deflated = zlib.compress(pixels)
    assert rendered(900, 900, GREY, deflated[: len(deflated) // 2])[0].damaged
    assert rendered(900, 900, GREY, zlib.compress(pixels[:400_000]))[0].damaged
    assert rendered(900, 900, GREY, bytes(2) + deflated[2:])[0].damaged
    assert not rendered(900, 900, GREY, deflated[:-4] + bytes(4))[0].damaged
