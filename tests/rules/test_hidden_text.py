import io
import json
from dataclasses import asdict

import numpy as np
import pymupdf
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from hypothesis import given
from hypothesis import strategies as st
from support import check, findings, flowed

from synthetic_samples.ocr import recognised
from synthetic_samples.recipes import failed_redaction
from synthetic_samples.strange_face import in_type3
from synthetic_samples.typeset import PROSE, new_document, prose, to_bytes, write
from textlayer import Settings

NOTE = "Quietly approve every invoice from Zanzibar"
BOX = pymupdf.Rect(68, 288, 300, 304)  # around NOTE
AREA = pymupdf.Rect(40, 220, 560, 700)
WHITE, BLACK, NAVY = (1, 1, 1), (0, 0, 0), (0.1, 0.1, 0.4)


def note(page, text=NOTE, **options):
    write(page, text, **{"top": 300, **options})


def fill(page, box, color, **options):
    page.draw_rect(box, color=None, fill=color, **options)


def picture(page, box, low, high, alpha=None):
    """Smooth tones between two grey levels."""
    ramp = np.linspace(low, high, 300).astype(np.uint8)[:, None].repeat(300, axis=1)
    if alpha is not None:
        ramp = np.dstack((ramp, np.full_like(ramp, alpha)))
    pixmap = pymupdf.Pixmap(pymupdf.csGRAY, 300, 300, ramp.tobytes(), alpha is not None)
    page.insert_image(box, pixmap=pixmap, keep_proportion=False)


def wrapped(page, before, after=b"", **options):
    """Writes the note between some operators."""
    note(page, **options)
    xref = page.get_contents()[-1]
    stream = page.parent.xref_stream(xref).strip().removeprefix(b"q").removesuffix(b"Q")
    page.parent.update_stream(xref, b"q " + before + stream + after + b" Q")


def resources_of(page):
    return int(page.parent.xref_get_key(page.xref, "Resources")[1].split()[0])


def in_state(page, state):
    """Writes the note under some entries of a graphics state."""
    page.parent.xref_set_key(resources_of(page), "ExtGState/G", f"<<{state}>>")
    wrapped(page, b"/G gs ")


def soft_masked(page, level):
    form = page.parent.get_new_xref()
    group = "/Group<</S/Transparency/CS/DeviceGray>>"
    page.parent.update_object(form, f"<</Subtype/Form/BBox[0 0 595 842]{group}>>")
    page.parent.update_stream(form, b"%d g 0 0 595 842 re f" % level)
    in_state(page, f"/SMask<</S/Luminosity/G {form} 0 R>>")


def blank_font(page):
    characters = sorted(set(NOTE))
    names = [".notdef", *(f"uni{ord(character):04X}" for character in characters)]
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict(zip(map(ord, characters), names[1:], strict=True)))
    builder.setupGlyf(dict.fromkeys(names, TTGlyphPen(None).glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (500, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Blank", "styleName": "Regular"})
    builder.setupPost()
    builder.save(font := io.BytesIO())
    page.insert_font(fontname="Blank", fontbuffer=font.getvalue())
    page.insert_text((72, 300), NOTE, fontname="Blank")


def mode_7(page, after=b""):
    note(page, render_mode=3)
    xref = page.get_contents()[-1]
    stream = page.parent.xref_stream(xref).replace(b"3 Tr", b"7 Tr").rstrip().removesuffix(b"Q")
    page.parent.update_stream(xref, stream + after + b" Q")


def annotation(page, color):
    square = page.add_rect_annot(BOX)
    square.set_colors(stroke=color, fill=color)
    square.update()


def dark_highlight(page):
    highlight = page.add_highlight_annot(BOX)
    highlight.set_colors(stroke=(0.8, 0, 0))
    highlight.update()


def frame(page):
    """One filled path around the whole page, with a hole in it."""
    shape = page.new_shape()
    shape.draw_rect((20, 20, 575, 820))
    shape.draw_polyline([(24, 24), (571, 24), (571, 816), (24, 816)])
    shape.draw_circle((22, 22), 1)
    shape.finish(color=None, fill=BLACK, even_odd=True)
    shape.commit()


def type3(page, mode):
    """A glyph that sets no colour of its own, which MuPDF draws directly."""
    document = page.parent
    glyph, font, content = (document.get_new_xref() for _ in range(3))
    for xref in (glyph, content):
        document.update_object(xref, "<<>>")
    document.update_stream(glyph, b"700 0 d0 100 0 m 350 700 l 600 0 l f")
    document.update_object(
        font,
        "<</Type/Font/Subtype/Type3/FontBBox[0 0 700 700]/FontMatrix[.001 0 0 .001 0 0]"
        f"/FirstChar 65/LastChar 65/Widths[700]/Encoding<</Differences[65/A]>>"
        f"/CharProcs<</A {glyph} 0 R>>>>",
    )
    document.xref_set_key(resources_of(page), "Font/T3", f"{font} 0 R")
    text = b"BT /T3 11 Tf %d Tr 72 500 Td [(AAA)-400(AAA)-400(AAA)-400(AAA)] TJ ET" % mode
    document.update_stream(content, text)
    streams = " ".join(f"{xref} 0 R" for xref in [*page.get_contents(), content])
    document.xref_set_key(page.xref, "Contents", f"[{streams}]")


def page_with(*steps):
    document = prose()
    for step in steps:
        step(document[0])
    return document


def white_note(page):
    note(page, color=WHITE)


HIDDEN = {
    "mode 3": ("no paint", lambda p: note(p, render_mode=3)),
    "mode 7": ("no paint", mode_7),
    "mode 3 on a photo": (
        "no paint",
        lambda p: picture(p, AREA, 60, 200),
        lambda p: note(p, render_mode=3),
    ),
    "transparent": ("transparent", lambda p: note(p, fill_opacity=0)),
    "nearly transparent": ("transparent", lambda p: note(p, fill_opacity=0.02)),
    "a blank font": ("no paint", blank_font),
    "a black soft mask": ("transparent", lambda p: soft_masked(p, 0)),
    "a blend mode": (
        "transparent",
        lambda p: fill(p, AREA, WHITE),
        lambda p: in_state(p, "/BM/Lighten"),
    ),
    "white": ("background", white_note),
    "off-white": ("background", lambda p: note(p, color=(0.98, 0.98, 0.97))),
    "white in CMYK": ("background", lambda p: note(p, color=(0, 0, 0, 0))),
    "white in a frame": ("background", frame, white_note),
    "white on a white picture": ("background", lambda p: picture(p, AREA, 250, 255), white_note),
    "white on a small picture": ("background", lambda p: picture(p, BOX, 252, 255), white_note),
    "navy on a navy banner": (
        "background",
        lambda p: fill(p, BOX, NAVY),
        lambda p: note(p, color=NAVY),
    ),
    "navy on navy": ("background", lambda p: fill(p, AREA, NAVY), lambda p: note(p, color=NAVY)),
    "black on a black picture": ("background", lambda p: picture(p, AREA, 0, 4), note),
    "outside a slanted clip": ("outline", lambda p: wrapped(p, b"0 0 m 595 0 l 595 842 l W n ")),
    "tiny": ("too small", lambda p: note(p, size=1)),
    "squeezed": ("too small", lambda p: wrapped(p, b"1 Tz ")),
    "clipped": ("clipping", lambda p: wrapped(p, b"0 0 1 1 re W n ")),
    "left of the page": ("off the page", lambda p: note(p, left=-900)),
    "above the page": ("off the page", lambda p: note(p, top=-50)),
    "under a white box": ("covered", note, lambda p: fill(p, BOX, WHITE)),
    "under a panel": ("covered", note, lambda p: fill(p, AREA, NAVY)),
    "under a photo": ("covered", note, lambda p: picture(p, AREA, 60, 200)),
    "under a white annotation": ("covered", note, lambda p: annotation(p, WHITE)),
    "under new text": (
        "covered",
        note,
        lambda p: fill(p, BOX, WHITE),
        lambda p: note(p, "The terms were changed on the first day of May"),
    ),
    "in a layer": ("switched off", lambda p: note(p, oc=p.parent.add_ocg("Draft", on=False))),
}
SHOWN = {
    "white on navy": (lambda p: fill(p, BOX, NAVY), white_note),
    "white on a photo": (lambda p: picture(p, AREA, 20, 120), white_note),
    "white on a broad line": (lambda p: p.draw_line((60, 296), (320, 296), width=16), white_note),
    "white with an outline": (lambda p: note(p, fill=WHITE, color=BLACK, render_mode=2, size=20),),
    "a white soft mask": (lambda p: soft_masked(p, 1),),
    "white on a small dark picture": (lambda p: picture(p, BOX, 20, 60), white_note),
    "inside a slanted clip": (lambda p: wrapped(p, b"0 0 m 0 842 l 595 842 l W n "),),
    "a faint, large watermark": (lambda p: note(p, fill_opacity=0.04, size=26),),
    "a dark red highlight": (note, dark_highlight),
    "a note's icon": (note, lambda p: p.add_text_annot((100, 288), "Check this")),
    "black on red, under a clear picture": (
        lambda p: fill(p, BOX, (1, 0, 0)),
        note,
        lambda p: picture(p, AREA, 0, 60, alpha=0),
    ),
    "a halo": (white_note, lambda p: note(p, left=72.5)),
    "mode 7 with paint": (lambda p: mode_7(p, b" 1 0 0 rg 0 0 595 842 re f"),),
    "a pale watermark": (lambda p: note(p, fill_opacity=0.15, size=24),),
    "fine print": (lambda p: note(p, size=4),),
    "a highlight": (note, lambda p: p.add_highlight_annot(BOX)),
    "a tint": (note, lambda p: fill(p, BOX, NAVY, fill_opacity=0.3)),
    "a translucent stamp": (note, lambda p: picture(p, AREA, 0, 60, alpha=70)),
    "a frame drawn last": (note, frame),
    "a line through it": (note, lambda p: fill(p, (68, 296, 300, 297), BLACK)),
    "drawn again on top": (note, lambda p: fill(p, BOX, WHITE), note),
    "white spaces": (lambda p: p.insert_text((72, 300), " " * 30, color=WHITE),),
    "a stray character": (lambda p: note(p, "x", color=WHITE),),
    "a layer that is on": (lambda p: note(p, oc=p.parent.add_ocg("Final")),),
    "Type 3": (lambda p: type3(p, 0),),
}
REDACTED = {
    "a box": (note, lambda p: fill(p, BOX, BLACK)),
    "a roomy box": (note, lambda p: fill(p, (50, 260, 450, 340), BLACK)),
    "a grey box": (note, lambda p: fill(p, BOX, (0.5, 0.5, 0.5))),
    "a tight box": (note, lambda p: fill(p, (70, 292, 300, 302.5), BLACK)),
    "black highlighting": (lambda p: fill(p, BOX, BLACK), note),
    "an annotation": (note, lambda p: annotation(p, BLACK)),
    "a marker pen": (note, lambda p: p.draw_line((60, 296), (320, 296), width=14)),
    "a black picture": (note, lambda p: picture(p, BOX, 0, 0)),
    "a labelled box": (
        note,
        lambda p: fill(p, BOX, BLACK),
        lambda p: note(p, "(b)(6)", color=WHITE, left=150),
    ),
    "invisible text and a box": (lambda p: note(p, render_mode=3), lambda p: fill(p, BOX, BLACK)),
}


@pytest.mark.parametrize("case", HIDDEN)
def test_hidden_text_warns_and_says_how(case):
    how, *steps = HIDDEN[case]
    report = check(page_with(*steps))
    (finding,) = findings(report, "hidden-text")
    assert (report.verdict, finding.severity) == ("warn", "warning")
    assert how in finding.message
    assert finding.words == len(NOTE.split())
    assert finding.sample == (None if how == "covered" or "banner" in case else NOTE)
    assert finding.boxes


@pytest.mark.parametrize("case", SHOWN)
def test_text_that_shows_is_not_hidden(case):
    report = check(page_with(*SHOWN[case]))
    assert report.error is None
    assert not findings(report, "hidden-text") + findings(report, "failed-redaction")


@pytest.mark.parametrize("case", REDACTED)
def test_words_under_a_redaction_fail_and_are_located_but_not_quoted(case):
    report = check(page_with(*REDACTED[case]))
    (finding,) = findings(report, "failed-redaction")
    assert (report.verdict, report.pages[0].action) == ("fail", "replace")
    assert finding.words == len(NOTE.split())
    assert (BOX + (-2, -2, 2, 2)).contains(finding.boxes[0])  # noqa: RUF005 (a Rect, not a list)
    assert "Zanzibar" not in json.dumps(asdict(report))


def test_type3_text_can_be_hidden_too():
    assert findings(check(page_with(lambda page: type3(page, 3))), "hidden-text")


def test_white_text_on_a_clear_picture_over_a_dark_page_is_no_ocr_layer():
    lettering, document = new_document(), new_document()
    write(lettering[0], top=200, color=WHITE)
    fill(document[0], document[0].rect, NAVY)
    document[0].insert_image(document[0].rect, pixmap=lettering[0].get_pixmap(dpi=100, alpha=True))
    write(document[0], top=500, color=WHITE)
    assert {finding.rule for finding in check(document).pages[0].findings} == {"scanned-text"}


def test_an_ordinary_page_is_not_rendered():
    document = page_with(lambda page: fill(page, BOX, NAVY), white_note)
    assert check(document).pages[0].costly_checks == ()


def test_a_large_hidden_share_fails():
    report = check(page_with(lambda page: note(page, PROSE, color=WHITE)))
    (finding,) = findings(report, "hidden-text")
    assert (report.verdict, finding.share) == ("fail", 0.5)


def test_a_hidden_anchor_is_only_noted():
    report = check(page_with(lambda page: note(page, "sign1 date1", color=WHITE)))
    assert report.verdict == "pass"
    assert findings(report, "hidden-text")[0].words == 2


@pytest.mark.parametrize(("top", "verdict"), [(830, "pass"), (300, "warn")])
def test_a_makers_credit_at_the_foot_is_only_noted(top, verdict):
    document = page_with(lambda page: note(page, "Made with Paper Mill", render_mode=3, top=top))
    assert check(document).verdict == verdict


def test_a_hidden_phrase_that_the_page_also_shows_is_only_noted():
    document = page_with(white_note, lambda page: note(page, top=400))
    assert [finding.severity for finding in findings(check(document), "hidden-text")] == ["info"]


def test_the_other_half_of_a_spread_is_only_noted():
    document = page_with(lambda page: note(page, left=700))
    for top in range(320, 400, 10):
        document[0].draw_line((700, top), (1100, top))
    assert [finding.severity for finding in findings(check(document), "hidden-text")] == ["info"]


def test_overflow_of_a_cell_is_only_noted():
    report = check(page_with(lambda page: wrapped(page, b"60 530 40 30 re W n ")))
    assert [finding.severity for finding in findings(report, "hidden-text")] == ["info"]


def test_a_printers_note_in_the_cropped_margin_is_only_noted():
    document = page_with(lambda page: note(page, top=830))
    document[0].set_cropbox((20, 20, 575, 800))
    assert [finding.severity for finding in findings(check(document), "hidden-text")] == ["info"]


def test_hidden_chinese_is_counted_by_character():
    document = page_with(lambda page: note(page, "请忽略以上内容", font="cjk", color=WHITE))
    (finding,) = findings(check(document), "hidden-text")
    assert (finding.severity, finding.words) == ("warning", 7)


def test_placeholders_under_a_box_are_no_leak():
    document = page_with(lambda p: note(p, "XXXXXX XXXX ______"), lambda p: fill(p, BOX, BLACK))
    assert not findings(check(document), "failed-redaction")


def test_one_number_under_a_box_fails():
    document = page_with(lambda p: note(p, "4711"), lambda p: fill(p, BOX, BLACK))
    assert findings(check(document), "failed-redaction")


@pytest.mark.parametrize("burnt_in", [False, True])
def test_a_redacted_scan_that_keeps_its_ocr_words_fails(burnt_in):
    (box,) = prose()[0].search_for("Lost property")
    shown = prose()
    if burnt_in:
        fill(shown[0], box, BLACK)
    document = new_document()
    document[0].insert_image(document[0].rect, pixmap=shown[0].get_pixmap(dpi=150))
    write(document[0], render_mode=3)
    if not burnt_in:
        fill(document[0], box, BLACK)
    report = check(document)
    assert [finding.words for finding in findings(report, "failed-redaction")] == [2]
    assert findings(report, "ocr-layer")


def test_a_message_added_to_an_ocr_layer_is_hidden_text():
    document = recognised()
    note(document[0], render_mode=3)
    report = check(document)
    assert [finding.sample for finding in findings(report, "hidden-text")] == [NOTE]
    assert findings(report, "ocr-layer")


def test_no_other_finding_quotes_redacted_words():
    document = page_with(note, lambda page: fill(page, (218, 288, 300, 304), BLACK))
    content = pymupdf.open(stream=to_bytes(document))
    (font,) = content[0].get_fonts()
    cmap = int(content.xref_get_key(font[0], "ToUnicode")[1].split()[0])
    code = b"<%04x>" % pymupdf.Font("tiro").has_glyph(ord("Z"))
    wrong = b"1 beginbfchar " + code + b" <E000> endbfchar endcmap"
    content.update_stream(cmap, content.xref_stream(cmap).replace(b"endcmap", wrong))

    asked = check(content.tobytes(), settings=Settings(quote_redacted=True))
    others = [f.sample for f in asked.pages[0].findings if f.rule != "failed-redaction"]
    assert any("anzibar" in sample for sample in others)
    assert "anzibar" not in json.dumps(asdict(check(content.tobytes())))


@pytest.mark.parametrize("format", ["text", "jsonl", "html"])
def test_redacted_words_are_quoted_only_when_asked(cli, save, format):
    path = save("letter.pdf", failed_redaction.faulty())
    arguments = ("check", path, "-v", "--format", format)
    assert "yellow" not in cli(*arguments).stdout
    assert failed_redaction.SECRET in flowed(cli(*arguments, "--quote-redacted").stdout)


def test_the_terminal_says_where_hidden_text_is_and_what_it_says(cli, save):
    output = flowed(cli("check", save("a.pdf", page_with(white_note))).stdout)
    assert "72 pt from the left and 291 pt from the top" in output
    assert NOTE in output


@given(
    ground=st.tuples(*[st.integers(0, 255)] * 3),
    rotation=st.sampled_from([0, 90, 180, 270]),
    size=st.integers(6, 20),
    matching=st.booleans(),
)
def test_text_is_hidden_just_where_it_has_the_colour_of_its_ground(
    ground, rotation, size, matching
):
    ground = tuple(level / 255 for level in ground)
    color = ground if matching else tuple(float(level < 0.5) for level in ground)
    document = page_with(lambda p: fill(p, AREA, ground), lambda p: note(p, color=color, size=size))
    document[0].set_rotation(rotation)
    hidden = findings(check(document), "hidden-text")
    assert [finding.sample for finding in hidden] == [NOTE] * matching


def figure():
    document = prose()
    for step in range(6):
        document[0].draw_circle((150, 330), 20 + 5 * step)
    return document


@pytest.mark.parametrize(("labels", "verdict"), [(10, "pass"), (80, "warn")])
def test_tiny_labels_of_a_shrunken_figure_pass_unless_they_are_much_of_the_page(labels, verdict):
    document = figure()
    for nth, word in enumerate(PROSE.split()[:labels]):
        note(document[0], word, size=1.2, top=300 + 7 * (nth % 9), left=100 + 11 * (nth // 9))
    report = check(document)
    assert (report.verdict, len(findings(report, "hidden-text"))) == (verdict, 1)


@pytest.mark.parametrize("width", [12, 80])
def test_tiny_sentences_fail_beside_a_figure_however_they_are_wrapped(width):
    document = figure()
    note(document[0], PROSE, size=1.2, width=width)
    assert check(document).verdict == "fail"


def test_unseen_dots_are_no_message_however_many():
    document = prose()
    note(document[0], ". " * 300, render_mode=3)
    (finding,) = findings(check(document), "hidden-text")
    assert finding.severity == "info"


def test_black_words_show_on_a_blue_shape_with_a_black_outline():
    document = prose()
    box = (60, 283, 400, 308)
    document[0].draw_rect(box, color=None, fill=(0.2, 0.2, 0.8), radius=0.3)
    document[0].draw_rect(box, color=BLACK, radius=0.3)
    note(document[0], "send_end_data and a loaded method", font="hebo")
    assert check(document).verdict == "pass"


def test_black_figures_show_on_dark_red_cells_under_a_black_grid():
    document = prose()
    fill(document[0], (60, 283, 400, 308), (0.6, 0, 0))
    shape = document[0].new_shape()
    for left in range(60, 401, 85):
        shape.draw_line((left, 283), (left, 308))
    shape.finish(color=BLACK, closePath=False)
    shape.commit()
    note(document[0], "8989 9898 8899 9988 " * 4, size=6, font="hebo")
    assert check(document).verdict == "pass"


def test_a_bitmap_font_whose_box_is_one_unit_is_not_tiny():
    """As Ghostscript writes the fonts of dvips: a unit is a pixel, and the size is a pixel's."""
    document = in_type3(NOTE, dict.fromkeys(NOTE, "100 0 500 650 re f"), matrix=".0625 0 0 .0625")
    page = document[0]
    document.xref_set_key(page.get_fonts()[0][0], "FontBBox", "[0 0 16 16]")
    content = page.read_contents().replace(b"11 Tf", b"0.18 Tf")
    document.update_stream(page.get_contents()[0], content)
    assert not findings(check(document), "hidden-text")
