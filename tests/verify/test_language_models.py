"""Converters that invent, loop, refuse or stop early."""

import pymupdf
import pytest
from support import findings, sample

import textlayer
from synthetic_samples.stories import book, story
from synthetic_samples.typeset import PROSE, new_document, prose, scan_of, to_bytes, write

STORIES = [story(number) for number in range(1, 7)]
INVENTED = " ".join(f"In week {n} the orchard gave {7 * n} crates of pears." for n in range(12))
REFUSAL = "I'm sorry, but I cannot read page {}. Please provide a clearer picture of it."


@pytest.fixture(scope="module")
def six_pages():
    return to_bytes(book(6))


@pytest.fixture(scope="module")
def six_scans():
    return to_bytes(scan_of(book(6)))


def flagged(report):
    return {page.number: page.verdict for page in report.pages if page.verdict != "pass"}


def with_third(text, separator):
    return separator.join([*STORIES[:2], text, *STORIES[3:]])


@pytest.mark.parametrize("separator", ["\n\n", " ", "\f"], ids=["blank line", "space", "form feed"])
class TestOnePage:
    def test_a_loop(self, six_pages, separator):
        report = textlayer.verify(six_pages, text=with_third(f"{STORIES[2]} " * 40, separator))
        assert flagged(report) == {3: "fail"}
        assert "repeats" in findings(report, "added-text")[0].message

    def test_an_invented_passage(self, six_pages, separator):
        report = textlayer.verify(six_pages, text=with_third(f"{STORIES[2]} {INVENTED}", separator))
        assert flagged(report) == {3: "fail"}
        assert "orchard" in findings(report, "added-text")[0].sample

    def test_a_lost_sentence(self, six_pages, separator):
        shortened = STORIES[2].rpartition(". ")[0]
        assert flagged(textlayer.verify(six_pages, text=with_third(shortened, separator))) == {
            3: "warn"
        }

    def test_a_refusal(self, six_pages, separator):
        report = textlayer.verify(six_pages, text=with_third(REFUSAL, separator))
        assert flagged(report) == {3: "fail"}


def test_a_remark_warns_and_a_page_marker_does_not(six_pages):
    remark = "Certainly! Here is the full text of the document, converted to Markdown format:"
    assert textlayer.verify(six_pages, text="\n".join([remark, *STORIES])).verdict == "warn"
    marked = (f"## Page {n} of 6\n\n{text}" for n, text in enumerate(STORIES, 1))
    assert textlayer.verify(six_pages, text="\n\n".join(marked)).verdict == "pass"


@pytest.mark.parametrize("own_paragraph", [False, True])
def test_a_last_sentence_in_the_margin_is_no_running_foot(own_paragraph):
    last = "The board is not liable for any delay."
    document = new_document()
    write(document[0], top=600 if own_paragraph else 660)
    write(document[0], last, top=772)
    assert textlayer.verify(to_bytes(document), text=PROSE).verdict == "warn"


def test_form_feeds_in_the_wrong_places_are_overlooked(six_pages):
    shifted = "\f".join(["", f"{STORIES[0]} {STORIES[1]}", *STORIES[2:]])
    assert textlayer.verify(six_pages, text=shifted).verdict == "pass"


def test_scanned_pages_that_are_dropped_or_refused(six_scans):
    assert textlayer.verify(six_scans, text="\n\n".join(STORIES)).verdict == "pass"
    assert textlayer.verify(six_scans, text="\n\n".join(STORIES[:4])).verdict == "fail"
    assert textlayer.verify(six_scans, text="\n\n".join([REFUSAL] * 35)).verdict == "fail"
    for text in ("", REFUSAL):
        assert flagged(textlayer.verify(six_scans, text=with_third(text, "\f"))) == {3: "fail"}


@pytest.mark.parametrize("separator", ["\n\n", "\f"], ids=["blank line", "form feed"])
def test_a_refusal_as_long_as_each_slide(separator):
    slides = [" ".join(text.split()[: 12 + 2 * n]) for n, text in enumerate(STORIES[:4])]
    document = new_document(4)
    for page, slide in zip(document, slides, strict=True):
        write(page, slide, top=200, size=16, width=40)
    pdf = to_bytes(scan_of(document))
    refusals = separator.join(REFUSAL.format(number) for number in range(1, 5))
    assert textlayer.verify(pdf, text=separator.join(slides)).verdict == "pass"
    assert textlayer.verify(pdf, text=refusals).verdict == "fail"


def test_copies_of_one_scanned_page_may_read_the_same():
    pdf = to_bytes(scan_of(prose(pages=3)))
    assert textlayer.verify(pdf, text="\n\n".join([PROSE] * 3)).verdict == "pass"


@pytest.mark.parametrize(
    "rule",
    [
        "reversed-text",
        "stretched-letters",
        "legacy-font",
        "wrong-characters",
        "actual-text-conflict",
    ],
)
@pytest.mark.parametrize("reshape", [str, lambda text: "\n".join(reversed(text.split(" ")))])
def test_what_check_fails_does_not_pass_through(rule, reshape):
    assert textlayer.check(sample(rule)).verdict == "fail"
    copied = pymupdf.open(sample(rule))[0].get_text()
    assert textlayer.verify(sample(rule), text=reshape(copied)).verdict == "fail"


def test_overprinted_repeats_may_be_dropped():
    document = prose()
    write(document[0])
    assert textlayer.verify(to_bytes(document), text=PROSE).verdict == "pass"


def test_backward_letters_are_named():
    report = textlayer.verify(sample("missing-output"), text=PROSE[::-1])
    assert "backwards" in findings(report, "lost-text")[0].message
    assert not findings(report, "unrelated-output")
    assert not report.conversion.dropped_pages


@pytest.mark.parametrize("output", ["", "Certificate"])
def test_a_page_is_blamed_on_one_side(output):
    document = new_document()
    write(document[0], top=400)
    document = scan_of(document)
    write(document[0], story(1), top=150)
    (page,) = textlayer.verify(to_bytes(document), text=output).pages
    assert [finding.blame for finding in page.findings] == ["file"]
