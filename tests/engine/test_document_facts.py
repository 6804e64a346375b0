import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import check, findings, long_scan, sample

import textlayer
from synthetic_samples.recipes.form_text import form
from synthetic_samples.typeset import PROSE, new_document, prose, scan_of, write
from textlayer import Settings, Thresholds
from textlayer.model.page_ranges import PageRanges, format_pages, listed_pages, named_pages


def test_path_bytes_and_file_give_the_same_pages():
    path = sample("unmapped-characters")
    sources = (path, str(path), path.read_bytes(), io.BytesIO(path.read_bytes()))
    assert len({textlayer.check(source).pages for source in sources}) == 1
    with pytest.raises(textlayer.UsageError, match="binary"):
        textlayer.check(io.StringIO("text"))


def test_density_figures():
    document = new_document(5)
    write(document[0])
    write(document[1], "Part two")
    write(document[4])
    density = check(document).density
    assert density.mean_characters == pytest.approx((2 * len(PROSE) + 8) / 5, abs=0.1)
    assert (density.median_characters, density.non_empty_share) == (8, 0.6)
    assert (density.longest_low_run, density.paragraphs, density.expected_paragraphs) == (3, 2, 2)


def test_floor_can_be_set_and_decides_no_verdict():
    report = check(prose(), settings=Settings(thresholds=Thresholds(min_mean_characters=900)))
    assert (len(PROSE), 900) in [(f.value, f.threshold) for f in findings(report, "low-density")]
    assert report.verdict == "pass"


def test_200_pages_that_yield_only_a_title_fail():
    document = new_document(200)
    write(document[0], "Annual report")
    assert check(document).verdict == "fail"
    document.select([0])
    document.insert_pdf(long_scan(199))
    report = check(document)
    assert [page.action for page in report.pages] == ["extract"] + ["ocr"] * 199


def test_inventory():
    document = form("Umbrella")
    page = document[0]
    write(page, "unseen", top=400, render_mode=3)
    page.draw_line((0, 0), (50, 50))
    page.add_text_annot((300, 300), "A comment")
    page.show_pdf_page(page.rect / 4, scan_of(new_document(), dpi=10))
    document.embfile_add("fares.csv", b"1,2")
    document.add_ocg("Draft")
    document.set_toc([[1, "Claim", 1], [2, "Item", 1]])
    document.set_metadata({"producer": "Harbour press"})
    document.xref_set_key(document.pdf_catalog(), "OpenAction", "<</S/JavaScript/JS(run())>>")
    document.xref_set_key(document.pdf_catalog(), "StructTreeRoot", "<</Type/StructTreeRoot>>")
    found = check(document).inventory
    assert (found.invisible_characters, found.images, found.pages_with_drawings) == (6, 1, 1)
    assert (found.form_fields, found.form_xobjects, found.scripts) == (1, 1, 1)
    assert found.annotations >= 1
    assert (found.embedded_files, found.optional_content_groups) == (("fares.csv",), 1)
    assert (found.bookmarks, found.tagged, found.producer) == (2, True, "Harbour press")
    assert found.encryption is None
    assert "RC4" in textlayer.check(sample("copying-forbidden")).inventory.encryption


@given(st.sets(st.integers(1, 60), min_size=1))
def test_page_ranges_round_trip(numbers):
    assert PageRanges.parse(format_pages(numbers)).within(60) == sorted(numbers)


def test_pages_can_be_given_as_a_number_or_in_the_settings():
    document = prose(pages=3)
    for options in ({"pages": 2}, {"settings": Settings(pages="2")}):
        assert [page.number for page in check(document, **options).pages] == [2]


def test_a_share_over_one_is_refused_where_it_would_let_scans_through():
    with pytest.raises(textlayer.UsageError, match="missing-share: expected a share"):
        Thresholds(missing_share=20)


def test_a_name_that_no_file_can_have_does_not_end_the_batch():
    reports = textlayer.check_many(["a\0b.pdf", prose().tobytes()], in_order=True)
    assert [report.verdict for report in reports] == ["error", "pass"]


def test_a_long_list_of_pages_counts_the_rest():
    assert named_pages([1, 2, 3, *range(5, 30, 2)]) == "pages 1-3, 5, 7, 9, 11, 13 and 8 others"
    assert listed_pages([1, 2, 3, 5], in_words=True) == "1 to 3 and 5"


@given(st.text("0123456789-, x", max_size=12))
def test_any_page_range_parses_or_is_refused(text):
    try:
        ranges = PageRanges.parse(text).ranges
    except textlayer.UsageError as error:
        assert "not a page range" in str(error)
    else:
        assert all(1 <= first <= (last or first) for first, last in ranges)
