"""Figures beside sound text, and the pictured or outlined text that must not pass for one."""

from contextlib import closing

import numpy as np
import pymupdf
import pytest
from PIL import Image
from support import check, findings

import textlayer
from synthetic_samples.pictures import landscape, outlines_of, pixmap_of
from synthetic_samples.typeset import PROSE, new_document, prose, to_bytes, write
from textlayer.evidence.ink import regions
from textlayer.evidence.ink.survey import survey
from textlayer.pdf.document import open_pdf

WORDS = PROSE.replace(",", "").replace(".", "").split()
FIGURE = pymupdf.Rect(70, 300, 520, 600)


def phrase(nth, length=2):
    return " ".join(WORDS[(nth * 3 + step) % len(WORDS)] for step in range(length))


def pasted(source, box=FIGURE, document=None, dpi=144):
    """That part of the source as a picture, under a live paragraph."""
    document = document or prose()
    document[0].insert_image(box, pixmap=source[0].get_pixmap(dpi=dpi, clip=box))
    return document


def box(page, rect, fill, edge=None):
    page.draw_rect(rect, fill=(fill,) * 3, color=edge and (edge,) * 3, width=0.6)


def dialog():
    source = new_document()
    page = source[0]
    box(page, FIGURE, 0.92, 0.4)
    box(page, (70, 300, 520, 320), 0.25)
    page.insert_text((80, 314), phrase(0, 3), fontsize=9, color=(1, 1, 1))
    box(page, (76, 350, 190, 560), 1, 0.6)
    for nth in range(12):
        box(page, (78 + 22 * nth, 326, 94 + 22 * nth, 342), 0.3 + nth % 4 / 7, 0.2)
        page.draw_circle((86, 361 + 16 * nth), 4, fill=(0.4, 0.5, 0.8))
        page.insert_text((95, 364 + 16 * nth), phrase(nth), fontsize=8)
    for nth in range(8):
        page.insert_text((200, 365 + 25 * nth), phrase(nth + 12, 3), fontsize=8)
        box(page, (330, 354 + 25 * nth, 505, 370 + 25 * nth), 1, 0.6)
        page.insert_text((334, 365 + 25 * nth), phrase(nth + 5, 3), fontsize=8)
    for nth, label in enumerate(["Help", "Cancel", "Apply"]):
        box(page, (330 + 60 * nth, 572, 384 + 60 * nth, 590), 0.84, 0.5)
        page.insert_text((343 + 60 * nth, 584), label, fontsize=8)
    return source


def web_application():
    """Flat and white: tabs, a note, thin fields, a button, and a red box drawn for the manual."""
    source, blue, grey = new_document(), (0, 0.45, 0.85), (0.35,) * 3
    page = source[0]
    page.insert_text((82, 322), phrase(0), fontname="hebo", fontsize=13)
    page.insert_text((503, 321), "×", fontsize=13)
    for nth in range(4):
        page.insert_text((82 + 105 * nth, 356), phrase(nth + 1, 3), fontsize=8, color=blue)
    page.draw_line((82, 361), (160, 361), color=blue, width=1.5)
    page.insert_text((82, 384), [phrase(6, 18), phrase(12, 7)], fontsize=8, color=grey)
    for nth in range(5):
        top = 412 + 29 * nth
        page.insert_text((82, top + 11), phrase(nth + 15), fontsize=8, color=grey)
        box(page, (220, top, 440, top + 16), 1, 0.7)
        page.insert_text((225, top + 11), phrase(nth + 20, 3), fontsize=8)
        page.draw_polyline([(428, top + 6), (431, top + 10), (434, top + 6)], closePath=False)
    page.draw_rect((216, 437, 444, 461), color=(1, 0, 0), width=1.5)
    page.draw_rect((82, 568, 170, 588), fill=blue, color=None, radius=0.15)
    page.insert_text((90, 581), phrase(3), fontsize=8, color=(1, 1, 1))
    return source


def web_table():
    """In the same pale style, but with nothing to click."""
    source = new_document()
    for row in range(13):
        top = 304 + 22 * row
        box(source[0], (72, top, 518, top + 22), 1 if row % 2 else 0.95)
        source[0].draw_line((72, top), (518, top), color=(0.8,) * 3, width=0.6)
        cells = [phrase(row), phrase(row + 9, 1), f"{row * 1371 + 48:,}", phrase(row + 17)]
        for nth, cell in enumerate(cells):
            place, font = (78 + 112 * nth, top + 14), "helv" if row else "hebo"
            source[0].insert_text(place, cell, fontname=font, fontsize=8, color=(0.2,) * 3)
    return source


def terminal():
    source = new_document()
    box(source[0], FIGURE, 0.05)
    lines = [f"$ {phrase(nth, 1 + nth * 5 % 7)}" for nth in range(24)]
    source[0].insert_text((74, 312), lines, fontname="cour", fontsize=9, color=(0.85,) * 3)
    return source


def flow_chart():
    source = new_document()
    page = source[0]
    for nth in range(11):
        x, y = 80 + nth % 3 * 150 + nth // 3 * 7, 310 + nth // 3 * 72 + nth % 3 * 8
        page.draw_line((x + 50, y + 20), (130 + nth * 5 % 3 * 150, min(y + 80, 590)))
        page.draw_rect((x, y, x + 105, y + 34), fill=(0.85, 0.9, 1), radius=0.2)
        page.insert_text((x + 6, y + 14), [phrase(nth, 3), phrase(nth + 9)], fontsize=8)
    return source


def table(cell, header=0.8):
    source = new_document()
    for row in range(14):
        for column in range(8):
            left, top = 72 + 55 * column, 302 + 20 * row
            box(source[0], (left, top, left + 55, top + 20), 1 if row else header, 0.1)
            source[0].insert_text((left + 8, top + 14), cell(row * 8 + column), fontsize=10)
    return source


def verdict(document):
    return check(document).pages[0].verdict


@pytest.mark.parametrize("figure", [dialog, web_application, terminal, flow_chart])
def test_figure_beside_sound_text_warns_and_is_counted_but_not_sent_to_ocr(figure):
    source = figure()
    report = check(pasted(source))
    (finding,) = findings(report, "scanned-text")
    assert (report.pages[0].verdict, report.pages[0].action) == ("warn", "review")
    assert finding.words == pytest.approx(len(source[0].get_text().replace("$", "").split()), 0.3)


@pytest.mark.parametrize("dpi", [96, 192])
@pytest.mark.parametrize(("source", "expected"), [(web_application, "warn"), (web_table, "fail")])
def test_flat_screenshot_warns_and_a_table_in_its_style_fails(source, expected, dpi):
    assert verdict(pasted(source(), document=prose(PROSE[:300]), dpi=dpi)) == expected


@pytest.mark.parametrize(("source", "expected"), [(dialog, "warn"), (web_table, "fail")])
def test_picture_that_fills_a_slide_with_a_footer_fails_unless_plainly_a_figure(source, expected):
    document = alone(source()[0].get_pixmap(dpi=144, clip=FIGURE))
    document[0].insert_text((480, 442), "Harbour Board  16", fontsize=9)
    assert verdict(document) == expected


@pytest.mark.parametrize(
    ("line", "place", "expected"),
    [
        ("Figure 14: The tariff", {}, "FIGURE"),
        ("Abb. 4.5 Der Tarif", {}, "FIGURE"),
        ("Table 14: The tariff", {"y": FIGURE[1] - 8}, "RUNNING_TEXT"),
        ("Question 3", {"x": FIGURE[0]}, "RUNNING_TEXT"),
        ("Report 2024", {}, "RUNNING_TEXT"),
        ("The tariff from 3 May", {}, "RUNNING_TEXT"),
    ],
)
def test_numbered_caption_below_makes_a_doubtful_picture_a_figure(
    line, place, expected, monkeypatch
):
    monkeypatch.setattr(regions, "kind_scores", lambda *_: np.array([2.0, 0, -9]))
    document = pasted(web_table(), document=prose(PROSE[:300]))
    centred = (FIGURE[0] + FIGURE[2] - pymupdf.get_text_length(line, fontsize=10)) / 2
    document[0].insert_text(
        (place.get("x", centred), place.get("y", FIGURE[3] + 18)), line, fontsize=10
    )
    with closing(open_pdf(document.tobytes(), None)) as pdf:
        assert survey(pdf.read_page(1)[0], 0.2).content.name == expected


def test_live_header_between_an_outlined_logo_and_a_drawing_fills_in_no_form():
    source = flow_chart()
    write(source[0], "Northern Harbour", size=14, top=60)
    document = outlines_of(source)
    for nth in range(5):
        write(document[0], phrase(nth, 4), left=200, top=130 + 16 * nth)
    assert verdict(document) == "warn"


def test_figure_fails_where_it_is_all_that_the_page_has():
    assert verdict(pasted(dialog(), document=new_document())) == "fail"


def test_screenshot_does_not_excuse_a_passage_beside_it():
    source = new_document()
    write(source[0], f"{PROSE} {PROSE}", top=625)
    assert verdict(pasted(source, (60, 610, 520, 790), pasted(dialog()))) == "fail"


@pytest.mark.parametrize("header", [1, 0.8])
@pytest.mark.parametrize("below", [10, 100, 10_000])
def test_pasted_table_of_numbers_fails(below, header):
    numbers = np.random.default_rng(below).integers(below, size=200)
    source = table(lambda nth: str(numbers[nth]), header)
    assert verdict(pasted(source, document=prose(PROSE[:300]))) == "fail"


def test_grid_of_rings_is_no_table():
    assert verdict(pasted(table(lambda _: "O"), document=prose(PROSE[:300]))) == "pass"


def test_one_pasted_sentence_on_a_full_page_warns():
    source, document = new_document(), prose(f"{PROSE} " * 7)
    write(source[0], PROSE[:150], top=650)
    (finding,) = findings(check(pasted(source, (70, 636, 470, 672), document)), "scanned-text")
    assert finding.severity == "warning"


def test_logo_with_a_name_stays_quiet():
    source = new_document()
    source[0].draw_circle((230, 340), 28, fill=(0.1, 0.3, 0.6))
    source[0].draw_polyline([(212, 350), (230, 320), (248, 350)], color=(1, 1, 1), width=4)
    source[0].insert_text((266, 336), ["Northern Harbour", "and Ferry Board"], fontsize=15)
    assert verdict(pasted(source, (196, 306, 400, 374), prose(PROSE[:120]))) == "pass"


def scenery(seed, shape=(600, 800)):
    """Detail at every scale, as in a photograph."""
    rng, grey = np.random.default_rng(seed), np.full(shape, 128.0)
    for cells in (3, 8, 20, 50, 130, 300):
        noise = Image.fromarray(rng.normal(size=(cells, cells)).astype(np.float32))
        grey += np.asarray(noise.resize(shape[::-1], Image.Resampling.BICUBIC)) * 55 / cells**0.3
    return grey


def alone(pixmap):
    document = pymupdf.open()
    page = document.new_page(width=600, height=450)
    page.insert_image(page.rect, pixmap=pixmap)
    return document


@pytest.mark.parametrize("seed", range(2))
def test_photograph_with_a_few_signs_passes(seed):
    street = alone(pixmap_of(scenery(seed)))
    for nth in range(6):
        x, y = 30 + nth * 170 % 430, 40 + nth * 65
        box(street[0], (x, y, x + 135, y + 24), 0.95 if nth % 2 else 0.15)
        street[0].insert_text(
            (x + 5, y + 17), phrase(nth, 3), fontsize=12, color=(1 - nth % 2,) * 3
        )
    assert verdict(alone(street[0].get_pixmap(dpi=110))) == "pass"


@pytest.mark.parametrize("width", [200, 320, 500, 800])
def test_dithered_picture_passes(width):
    grey = Image.fromarray(scenery(width, (width * 3 // 4, width)).clip(0, 255).astype(np.uint8))
    assert verdict(alone(pixmap_of(255.0 * np.asarray(grey.convert("1"))))) == "pass"


@pytest.mark.parametrize("field", ["line", "box", "tinted box"])
def test_form_with_outlined_labels_and_live_values_fails(field):
    source = new_document()
    write(source[0], "Application for a mooring", size=16, top=90)
    spots = [(60 + nth % 2 * 250, 140 + nth // 2 * 52) for nth in range(18)]
    for nth, (x, y) in enumerate(spots):
        write(source[0], phrase(nth, 1 + nth % 3) + ":", left=x, top=y, size=9)
        rect = (x, y + 23.5 if field == "line" else y + 5, x + 220, y + 24)
        box(source[0], rect, 0.88 if field == "tinted box" else 1, 0.1)
    document = outlines_of(source)
    for nth, (x, y) in enumerate(spots):
        write(document[0], phrase(nth + 7), left=x + 4, top=y + 19, size=10)
    (finding,) = findings(check(document), "outlined-text")
    assert finding.severity == "error"


def test_letters_that_are_only_stroked_fail_beside_much_live_text():
    source, document = new_document(), prose(f"{PROSE} " * 3)
    write(source[0], f"{PROSE} {PROSE}", top=400, font="helv", size=12, width=75)
    shape = document[0].new_shape()
    for letter in outlines_of(source)[0].get_drawings():
        for kind, *points in letter["items"]:
            draw = {"l": shape.draw_line, "c": shape.draw_bezier, "re": shape.draw_rect}[kind]
            draw(*points[: 1 if kind == "re" else None])
        shape.finish(width=0.3, closePath=False)
    shape.commit()
    (finding,) = findings(check(document), "outlined-text")
    assert finding.severity == "error"


def test_scan_as_one_type_3_glyph_fails():
    ink = np.frombuffer(prose()[0].get_pixmap(dpi=144, colorspace="gray").samples, np.uint8) > 128
    bits = np.packbits(ink.reshape(1684, 1190), axis=1).tobytes().hex()
    document = prose("x")
    glyph, font = document.get_new_xref(), document.get_new_xref()
    document.update_object(glyph, "<<>>")
    image = f"BI /W 1190 /H 1684 /IM true /BPC 1 /F /AHx ID {bits}> EI"
    document.update_stream(glyph, f"595 0 0 0 595 842 d1 595 0 0 842 0 0 cm {image}".encode())
    document.update_object(
        font,
        f"<</Type/Font/Subtype/Type3/FontBBox[0 0 595 842]/FontMatrix[1 0 0 1 0 0]/CharProcs<</a "
        f"{glyph} 0 R>>/Encoding<</Differences[97/a]>>/FirstChar 97/LastChar 97/Widths[595]>>",
    )
    document.xref_set_key(document[0].xref, "Resources", f"<</Font<</S {font} 0 R>>>>")
    document.update_stream(document[0].get_contents()[0], b"BT /S 1 Tf (a) Tj ET")
    (finding,) = findings(check(document.tobytes()), "scanned-text")
    assert finding.severity == "error"


@pytest.mark.parametrize(("framed", "text"), [(False, ""), (True, ""), (False, "Sheet 4 of 9")])
def test_scan_on_a_sheet_too_large_to_render_whole_fails(framed, text):
    document = pymupdf.open()
    page = document.new_page(width=14400, height=14400)
    page.insert_image((100, 100, 695, 842), pixmap=prose(PROSE * 8)[0].get_pixmap(dpi=100))
    page.insert_text((7000, 7000), text)
    if framed:
        page.draw_rect((50, 50, 14350, 14350))
    assert verdict(document) == "fail"


@pytest.mark.parametrize("fill", [(1, 0, 0), (1, 1, 0), (0.9, 0.9, 0.9)])
@pytest.mark.parametrize("side", [20, 200, 900])
def test_plain_coloured_square_is_not_blank(fill, side):
    document = new_document()
    document[0].draw_rect((0, 0, side, side), fill=fill, color=None)
    (finding,) = check(document).pages[0].findings
    assert finding.rule == "picture-without-text"


def on_background(pixmap, pages=2):
    document = new_document(pages)
    for page in document:
        page.insert_image(page.rect, pixmap=pixmap, keep_proportion=False)
        write(page, top=500)
    return document


def test_wordless_background_is_judged_without_a_render_of_the_page():
    for page in check(on_background(landscape()[0].get_pixmap())).pages:
        assert not [finding for finding in page.findings if finding.rule == "scanned-text"]
        assert "a background or a banner has room for text" in page.costly_checks
        assert not any("much of the page's text" in why for why in page.costly_checks)


def test_background_with_text_fails_each_page_alone_and_together():
    content = to_bytes(on_background(prose(f"\n\n\n\n{PROSE}")[0].get_pixmap(dpi=100)))
    together = textlayer.check(content).pages
    assert [page.verdict for page in together] == ["fail", "fail"]
    assert textlayer.check(content, pages="2").pages == together[1:]


def test_white_letters_of_a_masked_background_show_on_a_dark_fill():
    source, document = new_document(), new_document()
    write(source[0], top=200, color=(1, 1, 1))
    box(document[0], document[0].rect, 0.1)
    document[0].insert_image(document[0].rect, pixmap=source[0].get_pixmap(dpi=100, alpha=True))
    write(document[0], top=500, color=(0, 0.7, 0.7))
    assert findings(check(document), "scanned-text")[0].severity == "error"


def sentence_with(drawn, font="tiro", before="The seller shall", after="be liable for delay."):
    """A paragraph in whose second line `drawn` is outlines, and their box."""
    face, source = pymupdf.Font(font), new_document()
    left = 72 + pymupdf.Font("tiro").text_length(f"{before} " * bool(before), 11)
    right = left + face.text_length(drawn, 11)
    write(source[0], drawn, font=font, left=left, top=214)
    document = outlines_of(source)
    write(document[0], PROSE[:80], top=200)
    write(document[0], before, top=214)
    write(document[0], after, left=right + 3, top=214)
    write(document[0], top=228)
    return document, (left, 205, right, 215)


@pytest.mark.parametrize(
    ("drawn", "font"),
    [("not", "tiro"), ("NOT", "hebo"), ("in no event", "tiit"), ("5", "helv"), ("1,250", "cour")],
)
def test_outlined_words_of_a_live_sentence_fail(drawn, font):
    document, place = sentence_with(drawn, font)
    (finding,) = findings(check(document), "outlined-text")
    assert finding.severity == "error"
    assert finding.sample == "The seller shall be liable for delay."
    assert finding.shows == "The seller shall […] be liable for delay."
    assert finding.boxes[1:] == (pytest.approx(place, abs=3),)


@pytest.mark.parametrize("side", ["before", "after"])
def test_outlined_word_at_the_end_of_a_line_fails(side):
    assert verdict(sentence_with("never", **{side: ""})[0]) == "fail"


@pytest.mark.parametrize("drawn", ["✔", "➔", "☎", "★★★★", "●●●", "❏"])
def test_symbols_drawn_in_a_sentence_stay_quiet(drawn):
    assert not findings(check(sentence_with(drawn, "zadb")[0]), "outlined-text")


def test_outlined_word_with_unseen_text_over_it_is_said():
    document, place = sentence_with("not")
    write(document[0], "not", left=place[0], top=214, render_mode=3)
    assert not findings(check(document), "outlined-text")


@pytest.mark.parametrize(
    "matrix", [(450, 0, 0, 300, 70, 242), (450, 0, 0, -300, 70, 542), (-450, 0, 0, -300, 520, 542)]
)
@pytest.mark.parametrize("painted_over", [False, True], ids=["by itself", "in a render"])
def test_cropped_and_flipped_picture_is_located(matrix, painted_over):
    source = new_document()
    write(source[0], f"{PROSE} " * 4, top=315)
    document = pasted(source)
    page = document[0]
    placing = " ".join(map(str, matrix))
    drawing = f"q 70 392 450 150 re W n {placing} cm /{page.get_images()[0][7]} Do Q"
    document.update_stream(page.get_contents()[-1], drawing.encode())
    if painted_over:
        page.draw_rect(FIGURE, fill=(1, 1, 0), color=None, fill_opacity=0.1)
    (finding,) = findings(check(document), "scanned-text")
    assert finding.severity == "error"
    assert all(top >= 295 and bottom <= 455 for _, top, _, bottom in finding.boxes)


@pytest.mark.parametrize(("top", "expected"), [(500, "warn"), (820, "fail")])
def test_large_outlines_are_a_title_on_a_cover_and_the_text_over_a_footer(top, expected):
    source = new_document()
    write(source[0], PROSE[:100], size=26, width=34, top=200)
    document = outlines_of(source)
    write(document[0], PROSE[-70:], top=top)
    assert verdict(document) == expected


def test_short_form_with_outlined_labels_fails():
    source = new_document()
    for nth in range(7):
        source[0].draw_rect((72, 130 + 18 * nth, 260, 148 + 18 * nth))
        write(source[0], phrase(nth), left=76, top=143 + 18 * nth, size=9)
    document = outlines_of(source)
    for nth in range(7):
        write(document[0], WORDS[nth], left=190, top=143 + 18 * nth, size=9)
    assert verdict(document) == "fail"


def line_with(*pieces, before="The energy is given by", after="for a body at rest."):
    """A paragraph with outlines in its second line. Pieces are text, font, size and rise."""
    source, x = new_document(), 75 + pymupdf.get_text_length(before, "tiro", 11)
    for text, font, size, rise in pieces:
        write(source[0], text, font=font, size=size, left=x, top=214 - rise)
        x += pymupdf.Font(font).text_length(text, size)
    document = outlines_of(source)
    write(document[0], PROSE[:80], top=200)
    write(document[0], before, top=214)
    write(document[0], after, left=x + 3, top=214)
    write(document[0], top=228)
    return document


@pytest.mark.parametrize(
    "pieces",
    [
        [("E = mc", "tiit", 11, 0), ("2", "tiro", 8, 4)],
        [("max", "tiro", 11, 0), ("2", "tiro", 8, 4)],
        [("area", "tiit", 11, 0), ("k", "tiit", 8, -2)],
        [("cost = rate", "helv", 11, 0)],
        [("ax + by", "tiit", 11, 0)],
        [("log(n)", "tiro", 11, 0)],
    ],
)
def test_outlined_formula_in_a_sentence_stays_quiet(pieces):
    assert verdict(line_with(*pieces)) == "pass"


@pytest.mark.parametrize("text", ["non-exclusive", "(not)", "subject to", "10%", "not, ever"])
def test_outlined_words_with_punctuation_are_no_formula(text):
    assert verdict(line_with((text, "tiro", 11, 0))) == "fail"


def test_different_icons_in_a_row_stay_quiet():
    assert verdict(line_with(("✈☎✉", "zadb", 13, -1.5))) == "pass"


def test_outlines_beside_a_lone_label_are_in_no_sentence():
    document = line_with(("mmm", "tiro", 11, 0), before="L", after="1")
    write(document[0], "Far away on the same baseline", left=350, top=214)
    assert verdict(document) == "pass"


@pytest.mark.parametrize("figure", [dialog, terminal, flow_chart])
def test_figure_fails_as_legal_text_and_counts_in_a_translation_quote(figure):
    document = pasted(figure())
    assert check(document, settings=textlayer.Settings(profile="legal")).pages[0].verdict == "fail"
    report = check(document, settings=textlayer.Settings(profile="translation"))
    (finding,) = findings(report, "scanned-text")
    assert finding.severity == "warning"
    assert report.preflight.volume.estimated_words == finding.words


def test_pasted_table_on_a_dark_ground_fails():
    pixmap = table(lambda nth: phrase(nth, 1))[0].get_pixmap(dpi=144, clip=FIGURE)
    pixmap.invert_irect(pixmap.irect)
    document = prose(PROSE[:300])
    document[0].insert_image(FIGURE, pixmap=pixmap)
    assert verdict(document) == "fail"


@pytest.mark.parametrize(
    ("cover", "opacity", "expected"),
    [(FIGURE, 1, "pass"), (FIGURE, 0.3, "fail"), ((70, 300, 130, 322), 1, "fail")],
)
def test_pasted_table_counts_unless_later_paint_hides_it(cover, opacity, expected):
    document = pasted(table(lambda nth: phrase(nth, 1)), document=prose(PROSE[:300]))
    document[0].draw_rect(cover, color=None, fill=(1, 1, 1), fill_opacity=opacity)
    assert verdict(document) == expected


def test_letters_traced_as_rectangles_fail():
    source, document = new_document(), prose(PROSE[:300])
    write(source[0], top=400)
    pixmap = source[0].get_pixmap(dpi=60, colorspace="gray")
    ink = np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, -1) < 190
    shape = document[0].new_shape()
    for y, x in np.argwhere(ink).tolist():
        shape.draw_rect(pymupdf.Rect(x, y, x + 1, y + 1) * 1.2)
        shape.finish(color=None, fill=(0, 0, 0))
    shape.commit()
    assert verdict(document) == "fail"


def test_scattered_dashes_of_a_drawing_are_not_searched():
    document = prose(PROSE[:300])
    shape = document[0].new_shape()
    for x, y in np.mgrid[80:500:14, 300:700:14].reshape(2, -1).T.tolist():
        shape.draw_line((x, y), (x + 4, y + 3))
        shape.finish()
    shape.commit()
    assert not check(document).pages[0].costly_checks
