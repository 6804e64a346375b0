import io

import pymupdf
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from support import check, findings, sample

import textlayer
from synthetic_samples.font_maps import remove_to_unicode, write_remapped
from synthetic_samples.typeset import PROSE, new_document, prose, write


def test_missing_map_is_reported_but_harmless_beside_a_standard_encoding():
    report = textlayer.check(sample("missing-tounicode"))
    (font,) = report.fonts
    assert (font.name, font.type, font.embedded) == ("Helvetica", "Type1", False)
    assert (font.encoding, font.to_unicode) == ("WinAnsiEncoding", "missing")
    assert font.routes == ("standard_encoding",)
    assert [finding.font for finding in findings(report, "missing-tounicode")] == ["Helvetica"]
    assert report.verdict == "pass"


def test_cjk_collection_is_a_route():
    document = new_document()
    document[0].insert_text((72, 72), "港の事務所は七時に開きます", fontname="japan")
    report = check(document)
    assert report.fonts[0].routes == ("cjk_collection",)
    assert report.verdict == "pass"


def bars(*boxes):
    pen = TTGlyphPen(None)
    for left, bottom, right, top in boxes:
        pen.moveTo((left, bottom))
        for corner in ((left, top), (right, top), (right, bottom)):
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def test_font_programs_own_cmap_is_a_route_that_extractors_do_not_take():
    # They must look like letters, since lost symbols are only noted.
    shapes = {
        ".notdef": bars(),
        "H": bars((60, 0, 150, 700), (450, 0, 540, 700), (150, 320, 450, 400)),
        "I": bars((255, 0, 345, 700)),
        "L": bars((80, 0, 170, 700), (170, 0, 540, 80)),
        "T": bars((255, 0, 345, 620), (30, 620, 570, 700)),
    }
    names = list(shapes)
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(name): name for name in names[1:]})
    builder.setupGlyf(shapes)
    builder.setupHorizontalMetrics(dict.fromkeys(names, (600, 0)))
    builder.setupHorizontalHeader()
    builder.save(program := io.BytesIO())
    document = new_document()
    xref = document[0].insert_font(fontname="F", fontbuffer=program.getvalue())
    document[0].insert_text((72, 72), "HILT", fontname="F")
    remove_to_unicode(document, xref)
    report = check(document.tobytes())
    assert report.fonts[0].routes == ("font_cmap",)
    assert report.verdict == "fail"


@pytest.mark.parametrize(
    ("entry", "state"), [("/Identity-H", "identity"), (b"\x00 ] junk", "unreadable")]
)
def test_defective_map(entry, state):
    document = new_document()
    xref = write(document[0])
    if isinstance(entry, bytes):
        document.update_stream(int(document.xref_get_key(xref, "ToUnicode")[1].split()[0]), entry)
    else:
        document.xref_set_key(xref, "ToUnicode", entry)
    report = check(document)
    assert (report.fonts[0].to_unicode, report.verdict) == (state, "fail")


def test_map_that_lacks_a_drawn_code_is_partial():
    document = new_document()
    write_remapped(document[0], lambda c: None if c == "k" else c)
    (font,) = check(document).fonts
    assert (font.to_unicode, font.unmapped, font.verdict) == ("partial", PROSE.count("k"), "warn")


def test_broken_font_is_not_hidden_by_a_sound_one():
    document = prose(PROSE * 8)
    remove_to_unicode(document, write(document[0], font="helv", top=700))
    report = check(document)
    assert report.pages[0].printable_ratio > 0.85
    assert [(font.verdict, font.printable_ratio) for font in report.fonts] == [
        ("pass", 1),
        ("fail", 0),
    ]
    assert {f.font for f in findings(report, "unmapped-characters")} == {"Nimbus Sans Regular"}


@pytest.mark.parametrize("says", [None, "\uf0b7"])
def test_lost_bullets_are_only_noted(says):
    document = new_document()
    items = "\n".join(f"• {item}" for item in ("Tea", "Milk", "Bread", "Jam"))
    write_remapped(document[0], lambda c: says if c == "•" else c, items)
    report = check(document)
    assert report.verdict == "pass"
    assert any(finding.font for finding in report.pages[0].findings)


def test_lost_digits_standing_alone_are_content():
    document = new_document()
    write_remapped(document[0], lambda c: None if c.isdigit() else c, "Score 1 2 3 4 5 6 7 8 9")
    assert check(document).verdict == "fail"


def test_fonts_inside_xobjects_and_annotations_are_examined():
    inner = new_document()
    remove_to_unicode(inner, write(inner[0], font="cour"))
    document = new_document()
    document[0].show_pdf_page(document[0].rect, inner)
    document[0].add_freetext_annot((72, 400, 300, 440), "A typed note")
    report = check(document)
    assert [(font.type, font.verdict) for font in report.fonts] == [
        ("CIDFontType0", "fail"),
        ("Type1", "pass"),
    ]


def test_fonts_of_one_name_are_kept_apart():
    document, other = prose(), new_document()
    remove_to_unicode(other, write(other[0]))
    document.insert_pdf(other)
    first, second = check(pymupdf.open(stream=document.tobytes()).tobytes()).fonts
    assert first.name == second.name
    assert [(font.pages, font.verdict) for font in (first, second)] == [
        ((1,), "pass"),
        ((2,), "fail"),
    ]


@pytest.mark.parametrize(("glyph", "verdict"), [("∑", "pass"), ("−", "warn"), ("7", "warn")])
def test_lost_glyph_of_a_symbol_font_matters_by_its_shape(glyph, verdict):
    document = prose()
    face, left = pymupdf.Font("symb"), 72 + pymupdf.Font("tiro").text_length("The sum is ", 11)
    write(document[0], "The sum is", top=300)
    write_remapped(document[0], lambda c: None, glyph, font="symb", top=300, left=left)
    write(document[0], "25 crowns", top=300, left=left + face.text_length(glyph, 11))
    assert check(document).pages[0].verdict == verdict


@pytest.mark.parametrize("program", ["absent", "damaged"])
def test_text_with_neither_a_map_nor_a_usable_font_fails(program):
    document = new_document()
    remove_to_unicode(document, write(document[0]))
    for xref in range(1, document.xref_length()):
        kind, reference = document.xref_get_key(xref, "FontFile3")
        if kind == "xref" and program == "absent":
            document.xref_set_key(xref, "FontFile3", "null")
        elif kind == "xref":
            stream = int(reference.split()[0])
            content = document.xref_stream(stream)
            document.update_stream(stream, content.replace(b"\n", b"\r\n"))
    (page,) = check(document).pages
    assert (page.verdict, page.action) == ("fail", "ocr")
