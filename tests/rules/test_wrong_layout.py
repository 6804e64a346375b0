"""Faults of position: spacing, doubling and order."""

from itertools import cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import check, findings

from synthetic_samples.lettering import Pen, lines_of
from synthetic_samples.ocr import add_layer
from synthetic_samples.recipes.missing_spaces import with_gaps
from synthetic_samples.recipes.reading_order import ROWS, in_columns
from synthetic_samples.typeset import PROSE, new_document, prose, scan_of, write


@given(st.floats(0.04, 0.6).filter(lambda gap: abs(gap - 0.15) > 0.005))
def test_missing_spaces_are_found_just_where_mupdf_loses_them(gap):
    document = with_gaps(gap)
    lost = "Theharbour" in document[0].get_text()
    assert bool(findings(check(document), "missing-spaces")) == lost


@given(st.floats(0, 8).filter(lambda tracking: abs(tracking - 1.65) > 0.05))
def test_extra_spaces_are_found_just_where_mupdf_adds_them(tracking):
    document = Pen().write(
        PROSE[:200].replace(". ", ".\n").replace(", ", ",\n"), left=5, state=f"{tracking:.2f} Tc"
    )
    added = "h a r b o u r" in document[0].get_text()
    assert bool(findings(check(document), "extra-spaces")) == added


@pytest.mark.parametrize(
    "text",
    [
        "Donaudampfschifffahrtsgesellschaft Rindfleischetikettierungsaufgaben " * 4,
        "https://example.org/harbour/timetables/winter/weekdays/first-ferry\n" * 4,
        "acgtacgtttagcgatcgatcgggctagctagctagcatcgatcgactagc\n" * 4,
        "x = a + b c, y = d e + f, z = g h - i j\n" * 8,
        "Fares " + ". " * 30 + "7\n" + PROSE,
    ],
    ids=["compounds", "addresses", "DNA", "formulas", "leaders"],
)
def test_long_and_short_tokens_are_sound_where_the_page_shows_them(text):
    assert check(Pen().write(text)).verdict == "pass"


def test_an_ocr_layer_without_spaces_is_the_files_fault():
    lines = lines_of(PROSE.lower().replace(",", "").replace(".", ""))
    source = prose("\n".join(lines))
    (block,) = source[0].get_text("dict")["blocks"]
    layer = [(*line["bbox"], line["spans"][0]["text"].replace(" ", "")) for line in block["lines"]]
    document = scan_of(source, dpi=150)
    add_layer(document[0], layer, space="")
    assert findings(check(document), "missing-spaces")[0].blame == "file"


def test_a_space_that_the_next_letter_covers_splits_a_word():
    pen = Pen()
    for row in range(3):
        pen.line(pen.show("The har ", -pen.width(" "), "bour office opens at seven."), row)
    (finding,) = findings(check(pen.document), "extra-spaces")
    assert (finding.severity, finding.blame) == ("warning", "file")
    assert "har bour" in finding.sample


def letter_by_letter(offset):
    pen = Pen()
    for row, line in enumerate(lines_of(PROSE)):
        twice = ((c, offset - pen.width(c), c, -offset) for c in line)
        pen.line(pen.show(*(part for parts in twice for part in parts)), row)
    return pen.document


def test_overprinted_letters_are_noted_where_mupdf_drops_them():
    report = check(letter_by_letter(0.03))
    assert report.verdict == "pass"
    assert findings(report, "doubled-text")


def test_overprinted_letters_fail_where_they_copy_twice():
    document = letter_by_letter(0.12)
    assert "hhaarr" in document[0].get_text()
    assert findings(check(document), "doubled-text")[0].severity == "error"


@given(st.floats(-1, 1), st.floats(-1, 1))
def test_a_shadow_in_any_direction_and_font_is_doubled(across, down):
    document = Pen().write(PROSE)
    Pen("tiro", document=document).write(PROSE, row=down / 16, left=72 + across)
    (finding,) = findings(check(document), "doubled-text")
    assert finding.severity == "warning"
    assert 0.4 < finding.share <= 0.5
    assert finding.sample == f"{finding.shows} … {finding.shows}"


def test_like_rows_of_a_table_are_not_doubled():
    assert not findings(check(Pen().write("1100 1100 all ill 1100\n" * 12)), "doubled-text")


def test_lines_drawn_from_the_bottom_up_are_advice_only():
    report = check(in_columns(lambda number: (number // ROWS, -number)))
    assert findings(report, "reading-order")
    assert report.verdict == "pass"


def test_an_alphabet_is_no_word_with_spaces_in_it():
    alphabet = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z\nà á â ã ä å æ ç è é ê ë\n"
    assert check(Pen().write(alphabet * 2)).verdict == "pass"
    assert findings(check(Pen().write(" ".join(PROSE[:200].replace(" ", "")))), "extra-spaces")


def test_a_listing_that_keeps_its_columns_has_lost_no_spaces():
    pen = Pen("cour")
    for row in range(4):
        tokens = ("harbour", ".", "office", ".", "tickets", "(", "bicycle", ")")
        pen.line(pen.show(*(part for token in tokens for part in (token, 0.08))), row)
    assert check(pen.document).verdict == "pass"


def test_a_line_under_a_label_with_a_shadow_strikes_nothing_out():
    document = new_document()
    page = document[0]
    page.draw_line((73, 71), (111, 71))
    write(page, "depends", left=74, top=74, color=(0.5, 0.5, 0.5))
    page.draw_rect((60, 55, 130, 85), color=None, fill=(1, 1, 0))
    write(page, "depends")
    assert not findings(check(document), "struck-out-text")


def test_small_kana_in_an_ocr_layer_are_no_furigana():
    def furigana(mode):
        document = new_document()
        for text, size, left, top in [("し", 6, 75, 88), ("市民の", 12, 72, 100)] * 2:
            write(document[0], text, font="cjk", size=size, left=left, top=top, render_mode=mode)
        return findings(check(document), "reading-order")

    assert furigana(0)
    assert not furigana(3)


def test_letters_that_are_set_on_pixels_have_lost_no_spaces():
    pen, errors = Pen("helv"), cycle((0.045, -0.025, 0.0, -0.03, 0.02))
    for row in range(3):
        name = "register_component_and_trigger"
        pen.line(pen.show(*(part for letter in name for part in (letter, next(errors)))), row)
    assert check(pen.document).verdict == "pass"


def test_gaps_beside_the_hyphens_of_an_address_are_no_spaces():
    pen = Pen()
    pieces = ["winter", "-", "fares", "-", "and", "-", "first", "-", "ferries"]
    document = pen.line(pen.show(*(part for piece in pieces for part in (piece, 0.06))))
    assert not findings(check(document), "missing-spaces")
