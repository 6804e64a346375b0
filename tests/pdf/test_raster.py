"""Large pictures are decoded outside MuPDF, and must come out as MuPDF draws them."""

import numpy as np
import pymupdf
import pytest
from pymupdf import mupdf

from synthetic_samples.stored_pictures import (
    GREY,
    RGB,
    add_picture,
    ccitt,
    deflated,
    deflated_bits,
    jbig2,
    jpeg,
    jpeg_2000,
    png,
    uncompressed,
)
from textlayer.model.cache import BoundedCache
from textlayer.pdf import decoding, raster

BOX = (0, 0, 200, 200)
PALETTE = f"/ColorSpace[/Indexed/DeviceRGB 255<{np.random.default_rng(0).bytes(768).hex()}>]"
INK = "/ColorSpace[/Separation/Spot/DeviceGray<</FunctionType 2/Domain[0 1]/C0[1]/C1[0]/N 1>>]"
STENCIL = "/ImageMask true"


@pytest.fixture(autouse=True)
def decodings(monkeypatch):
    """Empties the caches, and lists what our own decoders are asked to do."""
    calls = []
    for cache in ("_decodings", "_bits", "_damaged"):
        monkeypatch.setattr(decoding, cache, BoundedCache(decoding.CACHE_BYTES))

    def listed(decoder):
        return lambda *arguments: calls.append(decoder.__name__) or decoder(*arguments)

    monkeypatch.setattr(decoding, "decode", listed(decoding.decode))
    monkeypatch.setattr(
        decoding.StoredPicture, "_read_bits", listed(decoding.StoredPicture._read_bits)
    )
    return calls


def patches(width, height, colors):
    side = width // 9
    squares = np.random.default_rng(width).integers(0, 256, (height, width, colors), np.uint8)
    return squares[np.arange(height) // side][:, np.arange(width) // side].copy()


def page_with(size, entries, stored, mask=None, **placing):
    document = pymupdf.open()
    page = document.new_page(width=200, height=200)
    if mask:
        key, space, store = mask
        entries += f"/{key} {add_picture(document, size, space, store(patches(*size, 1)))} 0 R"
    xref = add_picture(document, size, entries, stored)
    page.insert_image(**{"rect": BOX, **placing}, xref=xref)
    if not placing:  # PyMuPDF's own matrix is a little off, and MuPDF then adds a row of pixels
        document.update_stream(page.get_contents()[0], b"200 0 0 200 0 0 cm /fzImg0 Do")
    return pymupdf.open(stream=document.tobytes())[0]


def picture_on(page):
    pdf = mupdf.pdf_specifics(page.parent.this)
    image = mupdf.pdf_load_image(pdf, mupdf.pdf_new_indirect(pdf, page.get_images()[0][0], 0))
    return decoding.StoredPicture(image.m_internal)


def rendered(page):
    """Our render, and MuPDF's own."""
    ours = raster.render(page.get_displaylist().this, 1, BOX, 10**6)
    own = np.frombuffer(page.get_pixmap(colorspace="gray").samples, np.uint8).reshape(200, 200)
    return ours, own.astype(int)


def assert_alike(ours, own):
    assert own.std() > 10
    assert not ours.damaged
    # Where a side does not halve evenly, an edge may land a part of a pixel away.
    assert abs(ours.pixels - own).mean() < 3
    assert np.percentile(abs(ours.pixels - own), 70) <= 2


@pytest.mark.parametrize("size", [(720, 720), (1701, 1650)])
@pytest.mark.parametrize(
    ("store", "space", "colors"),
    [
        *[(store, GREY, 1) for store in (deflated, png, jpeg, jpeg_2000, ccitt, jbig2)],
        *[(store, RGB, 3) for store in (deflated, png, jpeg)],
        (deflated, PALETTE, 1),
        (png, PALETTE, 1),
        (deflated, INK, 1),
        (deflated_bits, PALETTE, 1),
        (deflated_bits, GREY + "/Decode[1 0]", 1),
        (ccitt, STENCIL, 1),
        (jbig2, STENCIL + "/Decode[1 0]", 1),
    ],
    ids=lambda value: str(getattr(value, "__name__", value))[:22],
)
def test_a_picture_looks_as_mupdf_draws_it(size, store, space, colors, decodings):
    page = page_with(size, space, store(patches(*size, colors)))
    ours, own = rendered(page)
    assert_alike(ours, own)
    assert_alike(picture_on(page).grey(200, 200), own)
    assert len(decodings) == 1


@pytest.mark.parametrize(
    "options", [{}, {"num_resolutions": 2}, {"tile_size": (256, 256)}], ids=str
)
def test_jpeg_2000_in_colour_with_few_levels_or_in_tiles(options):
    page = page_with((833, 817), RGB, jpeg_2000(patches(833, 817, 3), **options))
    assert picture_on(page).decode_quickly(200, 200).image.size == (209, 205)
    assert_alike(*rendered(page))


@pytest.mark.parametrize(
    "placing",
    [{}, {"rotate": 90}, {"rect": (10.3, 20.6, 150.2, 170.9)}, {"rect": (-300, -300, 400, 400)}],
    ids=str,
)
def test_a_masked_picture_lands_where_mupdf_puts_it(placing, decodings):
    stored = deflated(patches(900, 800, 3))
    assert_alike(
        *rendered(page_with((900, 800), RGB, stored, ("SMask", GREY, deflated), **placing))
    )
    assert len(decodings) == 2


@pytest.mark.parametrize(
    "mask",
    [
        ("SMask", GREY, jpeg),
        ("SMask", GREY, uncompressed),
        ("SMask", GREY, jbig2),
        ("SMask", GREY + "/Decode[1 0]", ccitt),
        ("Mask", STENCIL, ccitt),
    ],
)
def test_a_picture_is_laid_on_white_through_its_mask(mask):
    page = page_with((900, 900), RGB, deflated(patches(900, 900, 3)), mask)
    ours, own = rendered(page)
    assert_alike(ours, own)
    assert_alike(picture_on(page).grey(200, 200), own)


def masked_page(size, stored, mask_entries, stored_mask):
    page = page_with(size, RGB, stored)
    document = page.parent
    mask = add_picture(document, size, mask_entries, stored_mask)
    document.xref_set_key(page.get_images()[0][0], "SMask", f"{mask} 0 R")
    return pymupdf.open(stream=document.tobytes())[0]


@pytest.mark.parametrize(("matte", "quick"), [(0, True), (1, False)])
def test_a_picture_that_is_blended_with_a_matte_shows_its_own_colours(matte, quick):
    alpha = patches(900, 900, 1) // 2 + 100
    blended = 255 * matte + (patches(900, 900, 3) - 255.0 * matte) * alpha / 255
    entries = GREY + f"/Matte[{matte} {matte} {matte}]"
    page = masked_page((900, 900), deflated(blended.astype(np.uint8)), entries, deflated(alpha))
    ours, own = rendered(page)
    assert_alike(ours, own)
    assert_alike(picture_on(page).grey(200, 200), own)
    assert bool(picture_on(page).decode_quickly(200, 200)) == quick


@pytest.mark.parametrize(("stroke", "width"), [(3, 52), (400, 208)], ids=["letters", "a cut-out"])
def test_jpeg_2000_is_decoded_coarsely_only_where_it_colours_thin_strokes(stroke, width):
    shown = np.broadcast_to(np.arange(832)[:, None] % (2 * stroke) < stroke, (832, 832))
    mask = jbig2((255 * shown).astype(np.uint8)[..., None])
    page = masked_page((832, 832), jpeg_2000(patches(832, 832, 3)), GREY, mask)
    assert picture_on(page).decode_quickly(200, 200).image.width == width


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
def test_a_picture_whose_bytes_are_not_its_colours_is_left_to_mupdf(entries, decodings):
    page = page_with((900, 900), entries, deflated(patches(900, 900, 1)))
    ours, own = rendered(page)
    assert np.array_equal(ours.pixels, own)
    assert abs(picture_on(page).grey(200, 200).pixels - own).mean() < 5
    assert not decodings


@pytest.mark.parametrize("store", [deflated, png, jpeg, ccitt])
@pytest.mark.parametrize("damage", ["cut short", "too few rows"])
def test_a_damaged_picture_is_known_each_time(store, damage):
    filters, content = store(patches(900, 400 if damage == "too few rows" else 900, 1))
    content = content[: len(content) // 2] if damage == "cut short" else content
    page = page_with((900, 900), GREY, (filters, content))
    for _ in range(2):
        assert raster.render(page.get_displaylist().this, 1, BOX, 10**6).damaged
        assert picture_on(page).is_damaged()


def test_a_wrong_checksum_is_no_damage():
    filters, content = deflated(patches(900, 900, 1))
    assert_alike(*rendered(page_with((900, 900), GREY, (filters, content[:-4] + bytes(4)))))


def test_bits_are_decoded_once_for_every_size_and_every_copy(decodings):
    for scale in (0.25, 1, 2, 8):
        page = page_with((1600, 1600), GREY, jbig2(patches(1600, 1600, 1)))
        raster.render(page.get_displaylist().this, scale, BOX, 10**7)
    assert len(decodings) == 1


def test_equal_bytes_with_another_meaning_are_another_picture():
    filters, content = ccitt(patches(900, 900, 1))
    inverted = filters.replace("/K", "/BlackIs1 true/K")
    kinds = [(GREY, filters), (GREY, inverted), (GREY + "/Decode[1 0]", filters), (INK, filters)]
    keys = [
        picture_on(page_with((900, 900), space, (how, content))).key for space, how in kinds * 2
    ]
    assert keys[:4] == keys[4:]
    assert len(set(keys)) == 4


def test_the_cache_drops_what_was_used_longest_ago():
    cache = BoundedCache(10)
    for key in "abc":
        cache.get("a")
        cache.keep(key, key, 4)
    assert [cache.get(key) for key in "abc"] == ["a", None, "c"]
