"""The page pass reads MuPDF's structs directly, so it is held against MuPDF's own answers."""

from contextlib import closing

import numpy as np
import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import check

from synthetic_samples.costly import add_stream
from synthetic_samples.font_maps import write_remapped
from synthetic_samples.typeset import PROSE, new_document, prose, scan_of, to_bytes, write
from textlayer.evidence.text import page_text
from textlayer.pdf import inventory
from textlayer.pdf.document import open_pdf


def facts(content):
    with closing(open_pdf(content, None)) as pdf:
        return pdf.read_page(1)[0]


def drawn(content_stream):
    """A page with Helvetica as /helv and this content."""
    document = new_document()
    document[0].insert_text((0, 0), "x", fontname="helv")
    document.update_stream(document[0].get_contents()[0], content_stream)
    return to_bytes(document)


def test_glyphs_match_the_text_trace():
    document = new_document()
    write(document[0], color=(1, 0, 0.2), fill_opacity=0.5)
    write(document[0], "Sideways", font="cour", top=500, size=20, rotate=90)
    content = to_bytes(document)
    page = facts(content)
    trace = [
        (span, char)
        for span in pymupdf.open(stream=content)[0].get_texttrace()
        for char in span["chars"]
    ]

    glyphs = [page.glyphs[index] for index in page.placements.glyph]
    assert [(ord(g.text), g.glyph_id) for g in glyphs] == [char[:2] for _, char in trace]
    origins = np.stack((page.placements.x, page.placements.y), axis=1)
    np.testing.assert_allclose(origins, [char[2] for _, char in trace], atol=0.01)
    run = page.placements.run
    np.testing.assert_allclose(page.runs.size[run], [span["size"] for span, _ in trace], atol=0.01)
    np.testing.assert_allclose(page.runs.alpha[run], [s["opacity"] for s, _ in trace], atol=0.01)
    assert page.runs.color[0] == 0xFF0033


@given(
    st.lists(
        st.tuples(st.sampled_from(["ab", "Word", "7"]), st.sampled_from([0, 40, -90, -300, -2000])),
        min_size=1,
        max_size=8,
    ),
    st.sampled_from([0, 1, 2, 3]),
)
def test_text_and_count_match_the_extractor(pieces, mode):
    array = " ".join(f"({text}) {gap}" for text, gap in pieces)
    content = drawn(f"BT /helv 9 Tf {mode} Tr 50 700 Td [{array}] TJ ET".encode())
    expected = pymupdf.open(stream=content)[0].get_text().split()
    assert page_text(facts(content)).split() == expected
    assert check(content).pages[0].characters == len(" ".join(expected))


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (
            b"BT /helv 9 Tf 50 700 Td /Span<</ActualText(one)>>BDC (1) Tj EMC ( more) Tj ET",
            "one more",
        ),
        (b"BT /helv 9 Tf 50 700 Td (kept) Tj 900 0 Td (off the page) Tj ET", "kept"),
        (b"BT /helv 9 Tf 9 9 Td (kept) Tj ET 0 0 9 9 re W n BT 50 70 Td (clipped) Tj ET", "kept"),
    ],
)
def test_page_says_what_the_extractor_gives(content, text):
    assert page_text(facts(drawn(content))) == text


def test_ligature_says_all_of_its_letters():
    document = new_document()
    write_remapped(document[0], lambda c: "fi" if c == "ﬁ" else c, "The ﬁrst ferry")
    page = facts(to_bytes(document))
    assert page_text(page) == "The first ferry"
    assert all(glyph.in_to_unicode for glyph in page.glyphs)


def test_images_and_fills_are_placed_and_ordered():
    document = scan_of(prose(), dpi=20)
    document[0].draw_rect((10, 20, 110, 70), fill=(0, 0, 1), color=None)
    page = facts(to_bytes(document))
    np.testing.assert_allclose(page.images.box, [[0, 0, 595, 842]], atol=2)
    np.testing.assert_allclose(page.fills.box, [[10, 20, 110, 70]], atol=0.01)
    assert page.fills.color.tolist() == [0x0000FF]
    assert page.images.order[0] < page.fills.order[0]


def test_the_four_states():
    document = scan_of(prose())
    document.new_page()
    write(document.new_page())
    write_remapped(document.new_page(), lambda c: None if c == "e" else c, font="helv")
    pages = check(document).pages
    assert [(page.state, page.image_refs, page.action) for page in pages[:3]] == [
        ("image_without_text", 1, "ocr"),
        ("empty", 0, "skip"),
        ("text_present", 0, "extract"),
    ]
    assert (pages[2].characters, pages[2].printable_ratio) == (len(PROSE), 1.0)
    assert pages[3].state == "replacement_characters"
    assert pages[3].printable_ratio == pytest.approx(1 - PROSE.count("e") / len(PROSE), abs=0.001)


def test_resources_that_pages_share_are_walked_once_and_hold_for_each(monkeypatch):
    walks = []
    count_forms = inventory.count_forms
    monkeypatch.setattr(inventory, "count_forms", lambda each: walks.append(1) or count_forms(each))
    document, stamp = new_document(0), new_document(0)
    stamp.new_page().insert_text((72, 400), "These words lie in a layer that is switched off.")
    first = document.new_page()
    first.show_pdf_page(first.rect, stamp, oc=document.add_ocg("draft", on=False))
    shared = {key: document.xref_get_key(first.xref, key)[1] for key in ("Resources", "Contents")}
    for _ in range(2):
        page = document.new_page()
        for key, value in shared.items():
            document.xref_set_key(page.xref, key, value)
    with closing(open_pdf(document.tobytes(), None)) as pdf:
        for page, contents in map(pdf.read_page, (3, 1, 2)):
            assert contents.form_xobjects == 1
            assert not page_text(page)
            assert "switched off" in page_text(page.source.with_all_layers())
    assert len(walks) == 1


def test_a_file_takes_no_colours_from_a_like_one_that_was_checked_before():
    def in_palette(color):
        document = new_document()
        space = f"[/Indexed/DeviceRGB 0 {add_stream(document, color)} 0 R]"
        fonts = "/Font<</F<</Subtype/Type1/BaseFont/Helvetica>>>>"
        document.xref_set_key(document[0].xref, "Resources", f"<</ColorSpace<</C{space}>>{fonts}>>")
        text = f"/C cs 0 sc BT/F 12 Tf 70 500 Td({PROSE[:80]})Tj ET"
        document[0].set_contents(add_stream(document, text.encode()))
        return document

    colors = [b"\0\0\0", b"\xff\xff\xff"] * 3
    assert [check(in_palette(color)).verdict for color in colors] == ["pass", "fail"] * 3
