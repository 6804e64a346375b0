"""A page that could not be read never passes."""

import numpy as np
import pytest
from support import check, findings

from synthetic_samples.stored_pictures import (
    GREY,
    add_picture,
    ccitt,
    deflated,
    deflated_bits,
    jbig2,
    jpeg,
    jpeg_2000,
    png,
)
from synthetic_samples.typeset import PROSE, new_document, prose, write

CODECS = [jpeg, jpeg_2000, ccitt, jbig2, deflated, png, deflated_bits]
STAMP = "Case 1:24-cv-00417 Document 12 Filed 03/04/24 Page 3 of 19"
PAGE, LOGO = (0, 0, 595, 842), (72, 200, 222, 260)
DAMAGES = {
    "empty": lambda data: b"",
    "zeros": lambda data: bytes(len(data)),
    "cut short": lambda data: data[: len(data) // 4],
    "cut short, with its end mark": lambda data: data[: len(data) // 4] + data[-2:],
    "unfinished download": lambda data: data[: len(data) // 4].ljust(len(data), b"\0"),
}


@pytest.fixture(scope="module")
def scan():
    """Its text is at the foot, so what survives the damage is blank."""
    source = new_document()
    write(source[0], top=700)
    pixmap = source[0].get_pixmap(colorspace="gray")
    return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, -1)


def report_on(pixels, stored, text=STAMP, boxes=(PAGE,), entries=GREY, **style):
    document = new_document()
    page = document[0]
    write(page, text, top=30, **style)
    xref = add_picture(document, pixels.shape[::-1], entries, stored)
    resources = int(document.xref_get_key(page.xref, "Resources")[1].split()[0])
    document.xref_set_key(resources, "XObject", f"<</Scan {xref} 0 R>>")
    drawn = "".join(f"q {r - x} 0 0 {b - y} {x} {842 - b} cm /Scan Do Q " for x, y, r, b in boxes)
    document.update_stream(page.get_contents()[0], drawn.encode() + page.read_contents())
    return check(document.tobytes())


def assert_fails_as_damaged(report):
    assert report.verdict == "fail"
    found = findings(report, "damaged-picture") + findings(report, "damaged-page")
    assert "error" in [finding.severity for finding in found]


@pytest.mark.parametrize("store", CODECS)
@pytest.mark.parametrize("damage", DAMAGES)
def test_a_stamped_scan_that_cannot_be_decoded_fails(scan, store, damage):
    filters, data = store(scan)
    assert_fails_as_damaged(report_on(scan, (filters, DAMAGES[damage](data))))


@pytest.mark.parametrize("store", [jpeg, jpeg_2000, ccitt, deflated])
def test_padding_after_a_whole_picture_is_no_damage(scan, store):
    filters, data = store(np.full_like(scan, 255))
    assert report_on(scan, (filters, data + bytes(100))).verdict == "pass"


@pytest.mark.parametrize("store", [ccitt, deflated])
def test_two_missing_rows_are_no_damage(scan, store):
    assert report_on(scan, store(np.full_like(scan[2:], 255))).verdict == "pass"


def test_a_whole_grey_jpeg_without_its_end_mark_is_no_damage(scan):
    filters, data = jpeg(np.full_like(scan, 128))
    assert not findings(report_on(scan, (filters, data[:-2])), "damaged-picture")


@pytest.mark.parametrize(
    ("filters", "entries"),
    [
        ("/BitsPerComponent 8/Filter/Unknown", GREY),
        ("/BitsPerComponent 33", GREY),
        ("/BitsPerComponent 8", "/ColorSpace/Unknown"),
    ],
)
def test_a_scan_that_cannot_be_loaded_fails(scan, filters, entries):
    assert_fails_as_damaged(report_on(scan, (filters, deflated(scan)[1]), entries=entries))


def test_an_ocr_layer_does_not_vouch_for_a_scan_that_cannot_be_decoded(scan):
    assert_fails_as_damaged(report_on(scan, (jpeg(scan)[0], b"x"), PROSE, render_mode=3))


def test_a_scan_in_damaged_strips_fails(scan):
    strips = [(0, top, 595, top + 10) for top in range(0, 840, 10)]
    assert_fails_as_damaged(report_on(scan[:10], (jpeg(scan[:10])[0], b"x"), boxes=strips))


@pytest.mark.parametrize("store", [jpeg, jpeg_2000, jbig2])
def test_a_damaged_logo_beside_sound_text_does_not_fail(scan, store):
    assert report_on(scan, (store(scan)[0], b"x"), PROSE, [LOGO]).verdict in ("pass", "warn")


def test_content_that_is_abandoned_for_its_errors_fails():
    document = prose()
    contents = document[0].get_contents()[0]
    document.update_stream(contents, document.xref_stream(contents) + b" /None Do" * 200)
    assert_fails_as_damaged(check(document.tobytes()))


@pytest.mark.parametrize(("text", "verdict"), [(STAMP, "warn"), (PROSE, "pass")])
def test_a_picture_that_the_file_does_not_hold(text, verdict):
    document = prose(text)
    contents = document[0].get_contents()[0]
    document.update_stream(contents, document.xref_stream(contents) + b" /None Do")
    assert check(document.tobytes()).verdict == verdict


def test_a_damaged_picture_does_not_change_the_fonts_of_later_pages(scan):
    document = prose(pages=2)
    xref = add_picture(document, scan.shape[::-1], GREY, deflated(scan[:100]))
    document[0].insert_image(PAGE, xref=xref, overlay=False)
    report = check(document.tobytes())
    assert findings(report, "damaged-picture")
    (font,) = report.fonts
    assert (font.type != "unknown", font.pages) == (True, (1, 2))
