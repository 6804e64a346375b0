"""Scans, outlines, pictures and blank pages."""

import numpy as np
import pymupdf
import pytest
from support import check, findings

from synthetic_samples.pictures import draw_markers, landscape, outlines_of, pixmap_of
from synthetic_samples.recipes import damaged_picture
from synthetic_samples.typeset import PROSE, new_document, prose, scan_of, write

WORDS = len(PROSE.split())
STAMP = "Case 1:24-cv-00417 Document 12 Filed 03/04/24 Page 3 of 19 PageID 211"
SCRIPTS = {
    "Arabic": "يفتح مكتب الميناء في الساعة السابعة وتغادر العبارة الأولى بعد ربع ساعة. ",
    "Chinese": "港口办公室每天早上七点开门，第一班渡轮十五分钟后出发。",
    "Devanagari": "बंदरगाह का कार्यालय सुबह सात बजे खुलता है और पहली नाव थोड़ी देर बाद चलती है। ",
    "Thai": "สำนักงานท่าเรือเปิดเวลาเจ็ดโมงเช้าและเรือลำแรกออกในอีกสิบห้านาที ",
}


def grey_of(document, dpi=150, turn=0, clip=None):
    matrix = pymupdf.Matrix(dpi / 72, dpi / 72).prerotate(turn)
    pixmap = document[0].get_pixmap(matrix=matrix, colorspace="gray", clip=clip)
    return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, -1).astype(float)


def pictured(grey, box=None, document=None):
    document = document or new_document()
    document[0].insert_image(box or document[0].rect, pixmap=pixmap_of(grey))
    return document


def pasted_beside_prose(source, margin=30):
    part = grey_of(source, clip=(margin, 40, 595 - margin, 340))
    return pictured(part, (margin, 400, 595 - margin, 700), prose())


def only_page(document):
    (page,) = check(document).pages
    return page


def failure(document, rule="scanned-text"):
    report = check(document)
    (finding,) = findings(report, rule)
    assert (finding.severity, report.pages[0].action) == ("error", "ocr")
    return finding


def noise(grey, seed=0):
    return np.random.default_rng(seed).normal(size=grey.shape)


@pytest.mark.parametrize("dpi", [72, 150, 300])
def test_scan_is_located_and_its_words_are_estimated(dpi):
    finding = failure(scan_of(prose(), dpi))
    assert finding.share == 1
    assert finding.words == pytest.approx(WORDS, rel=0.2)
    assert finding.characters == pytest.approx(len(PROSE.replace(" ", "")), rel=0.2)
    (region,) = finding.boxes
    assert region == pytest.approx(tuple(prose()[0].get_text("blocks")[0][:4]), abs=8)


@pytest.mark.parametrize("turn", [2, 7, 30, 45, 90, 135, 180, 270])
def test_scan_at_any_angle(turn):
    assert failure(pictured(grey_of(prose(), turn=turn))).words == pytest.approx(WORDS, rel=0.3)


@pytest.mark.parametrize(
    "wear",
    [
        pytest.param(lambda grey: 255 - grey, id="light on dark"),
        pytest.param(lambda grey: 130 + grey * 0.4, id="faded"),
        pytest.param(lambda grey: grey * 0.8 + 20 + 20 * noise(grey), id="noisy"),
        pytest.param(lambda grey: grey * np.linspace(0.4, 1, grey.shape[1]), id="in shadow"),
        pytest.param(lambda grey: 255 * ((grey > 150) & (noise(grey) < 2.6)), id="specked fax"),
    ],
)
def test_worn_scan(wear):
    assert failure(pictured(wear(grey_of(prose())))).words == pytest.approx(WORDS, rel=0.3)


@pytest.mark.parametrize("script", SCRIPTS)
def test_scan_in_another_script(script):
    source = new_document()
    source[0].insert_htmlbox((72, 72, 520, 400), SCRIPTS[script] * 5)
    failure(scan_of(source, 150))


@pytest.mark.parametrize(("size", "width"), [(4, 80), (28, 36), (60, 17)])
def test_scan_of_fine_and_large_print(size, width):
    source = new_document()
    write(source[0], PROSE[: 10 * width], size=size, width=width, top=120)
    failure(scan_of(source, 300))


def test_ordinary_print_on_a_poster():
    poster = pymupdf.open()
    write(poster.new_page(width=2384, height=3370), PROSE * 30, size=10, width=200)
    scan = pymupdf.open()
    page = scan.new_page(width=2384, height=3370)
    page.insert_image(page.rect, pixmap=poster[0].get_pixmap(dpi=80, colorspace="gray"))
    failure(scan)


def test_scan_on_a_rotated_page():
    document = scan_of(prose())
    document[0].set_rotation(90)
    ((left, top, right, bottom),) = failure(document).boxes
    assert left > 600 and bottom - top > right - left


def test_stamp_and_watermark_do_not_cover_a_scan():
    document = scan_of(prose())
    write(document[0], STAMP, top=20)
    write(document[0], "DRAFT COPY", top=130, size=70, fill_opacity=0.2)
    assert failure(document).words == pytest.approx(WORDS, rel=0.2)


def test_scan_in_strips():
    document, grey = new_document(), grey_of(prose(), dpi=144)
    write(document[0], STAMP, top=820)
    for top in range(0, 400, 4):
        pictured(grey[top : top + 4], (0, top / 2, 595, top / 2 + 2), document)
    assert failure(document).words == pytest.approx(WORDS, rel=0.2)


@pytest.mark.parametrize("masks_a_colour", [False, True])
def test_scan_as_a_stencil(masks_a_colour):
    document = pictured(np.zeros((2, 2)), (0, 0, 595, 842))
    ink = grey_of(prose(), dpi=200) > 128
    colour = document[0].get_images()[0][0]
    stencil = document.get_new_xref() if masks_a_colour else colour
    size = f"/Width {ink.shape[1]}/Height {ink.shape[0]}"
    document.update_object(stencil, f"<</Subtype/Image/ImageMask true{size}>>")
    document.update_stream(stencil, np.packbits(ink, axis=1).tobytes())
    if masks_a_colour:
        document.xref_set_key(colour, "Mask", f"{stencil} 0 R")
    write(document[0], STAMP, top=20)
    failure(document)


def test_pasted_paragraph_has_its_share_of_the_page():
    finding = failure(pasted_beside_prose(prose()))
    assert finding.share == pytest.approx(0.5, abs=0.07)
    assert all(box[1] > 400 for box in finding.boxes)


def test_pasted_table_of_numbers():
    source = new_document()
    for row in range(12):
        source[0].draw_line((60, 58 + 20 * row), (540, 58 + 20 * row))
        for column in range(6):
            number = f"{(row * 7919 + column * 104729) % 90000 + 1000:,}"
            write(source[0], number, top=72 + 20 * row, left=72 + 80 * column)
    failure(pasted_beside_prose(source))


def test_chart_labels_do_not_fail():
    source = new_document()
    write(source[0], "Passengers in each month", top=64, left=220)
    for nth, month in enumerate(["Jan", "Feb", "March", "April", "May", "June", "July", "Aug"]):
        left = 110 + 55 * nth
        source[0].draw_rect((left, 280 - 23 * nth, left + 35, 300), fill=(0.2, 0.4, 0.7))
        write(source[0], month, top=316, left=left)
        write(source[0], str(1500 * nth), top=300 - 30 * nth, left=60)
    page = only_page(pasted_beside_prose(source))
    assert page.verdict != "fail"
    assert [finding.rule for finding in page.findings] == ["scanned-text"]


def test_small_pictured_passage_warns():
    document = pasted_beside_prose(prose())
    write(document[0], PROSE * 5, top=160, size=9, width=120)
    (finding,) = findings(check(document), "scanned-text")
    assert (finding.severity, finding.action) == ("warning", "review")


def test_letterhead_above_a_short_letter_does_not_fail():
    head = grey_of(prose(PROSE[:200]), clip=(0, 50, 595, 120))
    document = pictured(head, (0, 10, 595, 80))
    write(document[0], top=300)
    page = only_page(document)
    assert (page.verdict, page.costly_checks) == ("pass", ())


def test_text_under_an_ocr_layer_is_covered():
    document = scan_of(prose(), 150)
    write(document[0], render_mode=3)
    assert not findings(check(document), "scanned-text")


def test_lines_that_an_ocr_layer_leaves_out_are_missing():
    source = prose()
    write(source[0], top=400)
    document = scan_of(source, 150)
    write(document[0], render_mode=3)
    finding = failure(document)
    assert finding.words == pytest.approx(WORDS, rel=0.2)
    assert all(box[1] > 380 for box in finding.boxes)


def test_scan_that_is_painted_over_shows_no_text():
    document = scan_of(prose())
    document[0].draw_rect(document[0].rect, fill=(1, 1, 1), color=None)
    write(document[0], top=500)
    assert only_page(document).verdict == "pass"


def test_outlines():
    finding = failure(outlines_of(prose()), "outlined-text")
    assert finding.words == pytest.approx(WORDS, rel=0.2)


@pytest.mark.parametrize("paint", [b"f", b"W n 0 0 595 842 re f"], ids=["filled", "as a clip"])
def test_paragraph_in_one_path(paint):
    steps = []
    for letter in outlines_of(prose())[0].get_drawings():
        at = None
        for kind, *points in letter["items"]:
            if kind == "re":
                steps.append(
                    f"{points[0].x0} {842 - points[0].y1} {points[0].width} {points[0].height} re"
                )
                continue
            spelled = [f"{point.x:.2f} {842 - point.y:.2f}" for point in points]
            steps += [f"{spelled[0]} m"] * (points[0] != at) + [*spelled[1:], kind]
            at = points[-1]
    document = new_document()
    write(document[0], top=400)
    xref = document[0].get_contents()[0]
    drawn = b"q " + " ".join(steps).encode() + b" " + paint + b" Q "
    document.update_stream(xref, drawn + document.xref_stream(xref))
    failure(document, "outlined-text")


def test_outlined_heading_warns():
    source = new_document()
    write(source[0], "Winter timetable and fares", size=20, top=90)
    document = outlines_of(source)
    write(document[0], PROSE * 6, top=140)
    (finding,) = findings(check(document), "outlined-text")
    assert finding.severity == "warning"
    assert finding.boxes[0][3] < 100


def test_markers_and_rules_cost_no_render():
    document = prose(PROSE * 3)
    draw_markers(document[0], top=500)
    assert only_page(document).costly_checks == ()


@pytest.mark.parametrize("seed", range(3))
def test_blank_scan_with_specks_and_show_through(seed):
    back = grey_of(prose())[:, ::-1]
    page = only_page(pictured((220 + back * 0.08) * (noise(back, seed) < 3.4)))
    assert (page.verdict, page.action) == ("pass", "skip")
    assert [finding.rule for finding in page.findings] == ["blank-page"]


def test_page_painted_white_is_blank():
    document = new_document()
    document[0].draw_rect(document[0].rect, fill=(1, 1, 1), color=None)
    assert findings(check(document), "blank-page")


def bar_codes():
    bars = np.random.default_rng(1).random((30, 400)) < 0.5
    bars[::2] = True
    return pictured(255 * bars.repeat(20, axis=0).repeat(2, axis=1))


def static():
    return pictured(128 + 90 * noise(np.empty((280, 200))))


def markers():
    document = new_document()
    draw_markers(document[0])
    return document


@pytest.mark.parametrize("make", [landscape, bar_codes, static, markers])
def test_artwork_is_skipped(make):
    page = only_page(make())
    assert (page.verdict, page.action) == ("pass", "skip")
    assert [finding.rule for finding in page.findings] == ["picture-without-text"]
    assert page.costly_checks


def test_corrupt_scan_is_not_blank_on_any_page_that_shows_it():
    document = damaged_picture.faulty()
    document.fullcopy_page(0)
    pages = check(document).pages
    assert [(page.verdict, page.action) for page in pages] == [("fail", "replace")] * 2


@pytest.mark.parametrize("size", [(14400, 14400), (14400, 3), (3, 3)])
def test_page_of_extreme_size(size):
    document = pymupdf.open()
    page = document.new_page(width=size[0], height=size[1])
    page.draw_oval(page.rect, fill=(0.5, 0.5, 0.5))
    assert only_page(document).verdict == "pass"


def test_dot_leaders_do_not_outweigh_a_pasted_paragraph():
    document = pasted_beside_prose(prose())
    write(document[0], f"Fares {'.' * 150} 7\n" * 14, top=170, width=200)
    failure(document)


def test_scanned_half_of_a_form_fails_though_its_lines_are_short():
    source = new_document()
    for nth in range(16):
        left, top = 60 + nth % 3 * 170 + nth * 4, 60 + nth * 17
        write(source[0], " ".join(PROSE.split()[3 * nth : 3 * nth + 3]), left=left, top=top)
        source[0].draw_circle((left - 20, top - 4), 9, fill=(0.5, 0.5, 0.5))
    failure(pasted_beside_prose(source, margin=0))


def test_dim_light_print_in_coarse_grain():
    grey = grey_of(prose(), dpi=98)
    failure(pictured(170 - grey * 0.4 + 16 * noise(grey)))


@pytest.mark.parametrize(
    ("redraw", "verdict"),
    [(outlines_of, "fail"), (lambda source: pictured(grey_of(source), (9, 9, 580, 830)), "pass")],
)
def test_actual_text_is_extracted_for_a_picture_but_not_for_outlines(redraw, verdict):
    document = redraw(prose())
    xref = document[0].get_contents()[0]
    span = f"/Span <</ActualText ({PROSE})>> BDC ".encode()
    document.update_stream(xref, span + document.xref_stream(xref) + b" EMC")
    assert ("harbour" in document[0].get_text()) == (verdict == "pass")
    assert only_page(document).verdict == verdict


def chart_page():
    """Line charts with legends."""
    document = new_document()
    page, labels = document[0], iter(PROSE.split())
    for top in (140, 380):
        for nth in range(7):
            page.insert_text((440, top + 26 * nth), f"{next(labels)} {next(labels)}", fontsize=9)
            points = [(150 + 20 * x, top + 24 * nth + x * x * 7 % 23) for x in range(13)]
            page.draw_polyline(points, width=1.5)
        for nth in range(6):
            page.insert_text((140 + 50 * nth, top + 195), f"{nth * 1250:,}", fontsize=9)
    return document


@pytest.mark.parametrize("redraw", [outlines_of, lambda source: scan_of(source, 150)])
def test_labels_of_a_chart_are_not_running_text_though_they_are_half_the_page(redraw):
    document = new_document()
    document[0].show_pdf_page(pymupdf.Rect(40, 30, 540, 700), redraw(chart_page()))
    write(document[0], PROSE[:230], top=600)
    page = only_page(document)
    assert page.verdict != "fail" and page.findings[0].words > 20


def test_tiled_watermark_is_not_running_text():
    marks = new_document()
    for nth in range(21):
        spot = (30 + nth % 3 * 190, 200 + nth // 3 * 85)
        marks[0].insert_text(spot, "Confidential draft copy", fontsize=15, color=(0.6,) * 3)
    document = outlines_of(marks)
    write(document[0])
    assert only_page(document).verdict == "pass"


def test_list_that_goes_on_in_a_picture_fails():
    items = PROSE.split()
    items = [" ".join(items[nth : nth + 2]) for nth in range(0, len(items), 2)]
    source, document = new_document(), new_document()
    write(source[0], "\n\n".join(items[:13]), top=130)
    write(document[0], "\n".join(items[13:]), top=470, size=10)
    box = (60, 115, 300, 455)
    assert failure(pictured(grey_of(source, clip=box), box, document)).share < 0.35


def test_paragraph_at_the_head_of_a_page_is_no_letterhead():
    source, document = new_document(), new_document()
    write(source[0], top=76)
    write(document[0], f"{PROSE} {PROSE}", top=200)
    box = (60, 62, 500, 160)
    failure(pictured(grey_of(source, clip=box), box, document))


def test_pictured_third_of_a_page_of_fine_print():
    source, document = new_document(), new_document()
    write(source[0], f"{PROSE} " * 12, top=300, size=5.5, width=190)
    write(document[0], f"{PROSE} " * 24, top=490, size=5.5, width=190, font="helv")
    box = source[0].get_text("blocks")[0][:4]
    failure(pictured(grey_of(source, 200, clip=box), box, document))


@pytest.mark.parametrize(("ink", "paper"), [((1, 1, 0), (1, 1, 1)), ((1, 0, 0), (0, 0.63, 0))])
def test_scan_whose_ink_differs_from_its_paper_in_little_but_hue(ink, paper):
    source, document = new_document(), new_document()
    source[0].draw_rect(source[0].rect, color=None, fill=paper)
    write(source[0], f"{PROSE} " * 3, color=ink)
    document[0].insert_image(document[0].rect, pixmap=source[0].get_pixmap(dpi=150))
    assert failure(document).words == pytest.approx(3 * WORDS, rel=0.2)


@pytest.mark.parametrize("mark", ["o", "ab", "&"])
def test_wallpaper_of_letter_like_marks_is_no_text(mark):
    source = new_document()
    write(source[0], mark * 1500, font="helv", width=60, lineheight=1.5)
    assert only_page(scan_of(source, 150)).verdict == "pass"
