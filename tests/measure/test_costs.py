"""Work that a sound page must be spared, and memory that must not grow with its fonts."""

import time
import tracemalloc

import pymupdf
import pytest
from support import check

from synthetic_samples.costly import add_stream
from synthetic_samples.typeset import prose
from textlayer import Settings
from textlayer.measure.page import measure_page
from textlayer.pdf.document import open_pdf


def clipped(outline):
    document = prose()
    page = document[0]
    page.set_contents(add_stream(document, outline + b" W n " + page.read_contents()))
    return check(document).pages[0]


@pytest.mark.parametrize(
    "outline",
    [
        b"0 0 m 600 0 l 600 850 l 0 850 l h",
        b"0 0 m 600 0 l 600 850 l 0 850 l 0 0 l h",
        b"0 0 m 0 850 l 600 850 l 600 0 l 0 0 l",
    ],
)
def test_a_clip_that_is_a_rectangle_needs_no_render(outline):
    page = clipped(outline)
    assert (page.verdict, page.costly_checks) == ("pass", ())


def test_four_level_sides_that_do_not_close_can_hide_text():
    page = clipped(b"0 0 m 600 0 l 600 850 l 590 850 l 590 840 l h")
    assert "hidden-text" in {finding.rule for finding in page.findings}


def test_glyphs_of_many_fonts_are_read_in_bounded_memory():
    document, count = pymupdf.open(), 300
    page = document.new_page(width=400, height=20 * count)
    fonts, text = "", ""
    for nth in range(count):
        font = document.get_new_xref()
        document.update_object(font, "<</Type/Font/Subtype/Type1/BaseFont/Courier>>")
        fonts += f"/F{nth} {font} 0 R"
        text += f"BT/F{nth} 12 Tf 20 {20 * nth + 5} Td(Sphinx of black quartz, judge my vow)Tj ET "
    document.xref_set_key(page.xref, "Resources", f"<</Font<<{fonts}>>>>")
    page.set_contents(add_stream(document, text.encode()))

    pdf = open_pdf(document.tobytes(), None)
    facts = pdf.read_page(1)
    tracemalloc.start()
    report = measure_page(*facts, Settings()).report
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (len(facts[0].fonts), report.verified_share) == (count, 1)
    assert peak < 25 << 20


def outlines_between_words(lines, state=b""):
    """The report on such a page. `state` is set before the last line."""
    document, letter = pymupdf.open(), b"0 0 m " + b"0 2 0 5 2 7 c 4 5 4 2 4 0 c " * 3 + b"f"
    page = document.new_page(width=600, height=14 * lines + 200)
    page.insert_font("helv")
    word = b"q 1 0 0 1 %d %d cm BT/helv 10 Tf -55 0 Td(and then so)Tj ET %s Q "
    drawn = [
        b"".join(word % (150 + 64 * column, 100 + 14 * line, letter) for column in range(6))
        for line in range(lines)
    ]
    page.set_contents(add_stream(document, b"".join([*drawn[:-1], state, drawn[-1]])))
    pdf = open_pdf(document.tobytes(), None)
    return measure_page(*pdf.read_page(1), Settings()).report


def test_outlines_in_sentences_take_time_in_proportion():
    def seconds(lines):
        start = time.process_time()
        report = outlines_between_words(lines)
        assert "paths fill a gap in a line of text" in report.costly_checks
        return time.process_time() - start

    seconds(2)  # loads the networks
    assert seconds(100) < 25 * seconds(10)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "state",
    [b"BT/helv 0 Tf 300 102 Td(no size)Tj ET ", b"2000000000 0 0 2000000000 0 0 cm " * 2],
    ids=["none", "vast"],
)
def test_text_of_an_impossible_size_prints_no_warning(state):
    assert outlines_between_words(3, state).characters
