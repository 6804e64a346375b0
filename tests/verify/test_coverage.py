"""What counts as lost text, and what must not."""

import random
import textwrap

import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import findings

import textlayer
from synthetic_samples.stories import book, story
from synthetic_samples.typeset import PROSE, new_document, prose, to_bytes, write
from textlayer.comparison.compare import compare_document
from textlayer.comparison.matching import SORTED_STRETCHES
from textlayer.model.conversion import ExpectedText

STORIES = [story(number) for number in range(1, 13)]
WHOLE = "\n\n".join(STORIES)


@pytest.fixture(scope="module")
def twelve_pages():
    return to_bytes(book(12))


def verify(document, text, **options):
    return textlayer.verify(to_bytes(document), text=text, **options)


def hyphenated(text):
    return " ".join(f"{w[:3]}-\n{w[3:]}" if len(w) > 5 else w for w in text.split(" "))


@pytest.mark.parametrize(
    "reshape",
    [
        lambda text: textwrap.fill(text, 23),
        hyphenated,
        lambda text: text.replace("fi", "ﬁ").replace("ff", "ﬀ"),
        str.upper,
        lambda text: "\n\n".join(reversed(text.split("\n\n"))),
        lambda text: text.replace(" the ", " [the](https://example.org/a_(b)) **").replace(
            ". ", ".<br> "
        ),
    ],
)
def test_layout_is_no_loss(twelve_pages, reshape):
    report = textlayer.verify(twelve_pages, text=reshape(WHOLE))
    assert (report.verdict, report.conversion.coverage) == ("pass", 1)


@pytest.mark.parametrize("reshape", [lambda text: text.replace(" ", ""), " ".join])
def test_wrong_spaces_lose_no_letter_but_fail(twelve_pages, reshape):
    report = textlayer.verify(twelve_pages, text=reshape(WHOLE))
    assert (report.verdict, report.conversion.coverage) == ("fail", 1)
    assert len(findings(report, "broken-words")) == 12


def test_a_dropped_page_is_named_though_other_pages_have_all_its_words(twelve_pages):
    report = textlayer.verify(twelve_pages, text=WHOLE.replace(STORIES[6], ""))
    assert report.conversion.dropped_pages == (7,)
    assert [page.number for page in report.pages if page.verdict == "fail"] == [7]
    assert [finding.blame for finding in findings(report, "lost-text")] == ["extractor"]
    assert report.ocr_command is None


def test_half_a_page_fails_and_a_line_warns(twelve_pages):
    half = textlayer.verify(twelve_pages, text=WHOLE.replace(STORIES[3][:250], ""))
    assert half.verdict == "fail"
    assert half.pages[3].coverage == pytest.approx(0.5, abs=0.08)
    assert textlayer.verify(twelve_pages, text=WHOLE.replace(STORIES[3][:40], "")).verdict == "warn"


def test_only_the_chosen_pages_are_expected(twelve_pages):
    report = textlayer.verify(twelve_pages, text=STORIES[1], pages="2")
    assert (report.verdict, report.partial) == ("pass", True)


def test_one_of_several_identical_pages_is_missed():
    assert len(verify(prose(pages=4), "\n\n".join([PROSE] * 3)).conversion.dropped_pages) == 1


def test_running_heads_may_be_dropped_even_from_a_page_with_nothing_else():
    document = book(3)
    document.new_page()
    for number, page in enumerate(document, 1):
        write(page, f"Annual report of the harbour board, with its accounts, page {number}", top=40)
    report = verify(document, "\n\n".join(STORIES[:3]))
    assert (report.verdict, report.conversion.coverage) == ("pass", 1)


def test_a_line_in_the_margin_is_expected_if_the_file_has_no_other():
    letter = "Thank you for the flowers."
    assert verify(prose(letter, pages=2), "").verdict == "fail"
    assert verify(prose(letter), letter).verdict == "pass"


def test_a_table_may_be_read_by_columns():
    draw = random.Random(1)
    rows = [[f"{draw.uniform(0, 900):.1f}" for _ in range(6)] for _ in range(25)]
    document = new_document()
    write(document[0], "\n".join("    ".join(row) for row in rows), top=150)
    columns = "\n".join(f"| {' | '.join(column)} |" for column in zip(*rows, strict=True))
    assert verify(document, columns).conversion.coverage == 1
    assert verify(document, columns[: len(columns) // 2]).verdict == "fail"


def test_a_script_without_spaces():
    text = (
        "港の事務所は平日の七時に開き、最初の船はその十五分後に出ます。自転車の方は黄色い門の前に"
        "並んでください。冬は約四十五分かかりますが、霧の日は遅れることがあります。"
    )
    document = new_document()
    write(document[0], text, font="cjk", width=25, top=150)
    pdf = to_bytes(document)
    assert textlayer.verify(pdf, text=" ".join(text)).conversion.coverage == 1
    assert textlayer.verify(pdf, text=text[:40]).verdict == "fail"


def test_right_to_left_text_is_expected_in_reading_order():
    text = "משרד הנמל נפתח בשעה שבע בימי חול והמעבורת הראשונה יוצאת רבע שעה לאחר מכן"
    document = new_document()
    document[0].insert_htmlbox(pymupdf.Rect(72, 150, 520, 400), f'<p dir="rtl">{text}</p>')
    pdf = to_bytes(document)
    assert textlayer.verify(pdf, text=text).conversion.coverage == 1
    assert textlayer.verify(pdf, text=text[::-1]).verdict == "fail"


def test_a_longer_document_with_the_same_words_is_no_conversion():
    report = verify(prose(), WHOLE)
    assert findings(report, "unrelated-output")
    assert report.conversion.coverage < 0.1


def coverages(pages, output):
    expected = [ExpectedText(n, text) for n, text in enumerate(pages, 1)]
    return [page.coverage for page in compare_document(expected, output, len(pages)).pages]


@given(st.permutations(range(12)), st.integers(0, 12))
def test_pages_in_any_order_are_found_and_the_rest_are_not(order, kept):
    found = coverages(STORIES, "\n".join(STORIES[index] for index in order[:kept]))
    assert all(found[index] > 0.95 for index in order[:kept])
    assert all(found[index] < 0.2 for index in order[kept:])


@given(st.text())
def test_any_text_covers_itself(text):
    assert coverages([text], text)[0] in (1, None)


@pytest.mark.parametrize("reshape", [str, hyphenated, lambda text: text.replace(" ", "")])
def test_a_long_book_is_judged_on_a_part_of_its_phrases_with_the_same_result(reshape):
    pages = [story(number, sentences=30) for number in range(400)]
    assert sum(map(str.isalpha, "".join(pages))) > SORTED_STRETCHES
    found = coverages(pages, reshape("\n".join(pages[:70] + pages[71:])))
    assert found.pop(70) < 0.2
    assert min(found) > 0.95


def test_flaws_in_many_copies_of_a_block_do_not_pile_up_on_one_page():
    draw = random.Random(1)
    pages = [f"{story(number, sentences=2)} {PROSE}" for number in range(12)]
    stamped = "".join(c + "X" * (draw.random() < 0.02) for c in "\n".join(pages))
    assert min(coverages(pages, stamped)) > 0.8


@pytest.mark.parametrize("text", ["", "12"])
def test_a_pdf_with_next_to_no_text_has_no_long_conversion(text):
    assert findings(verify(prose(text), PROSE), "unrelated-output")
