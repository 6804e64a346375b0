"""A finding's sample is the words of its first box, with the fault marked."""

import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import check, findings, sample

from synthetic_samples.lettering import Pen
from synthetic_samples.typeset import PROSE


def words_in(page, box):
    """The characters whose middle is in a box, as MuPDF itself places them."""
    lines = [line for block in page.get_text("rawdict")["blocks"] for line in block["lines"]]
    characters = [c for line in lines for span in line["spans"] for c in span["chars"]]
    middles = (((c["bbox"][0] + c["bbox"][2]) / 2, c["origin"][1] - 2) for c in characters)
    box = pymupdf.Rect(box)
    return "".join(c["c"] for c, at in zip(characters, middles, strict=True) if at in box)


@pytest.mark.parametrize(
    "rule",
    [
        "stretched-letters",
        "presentation-forms",
        "swapped-lam-alef",
        "reversed-text",
        "extra-spaces",
    ],
)
def test_the_sample_is_what_mupdf_gives_for_the_crop(rule):
    finding = findings(check(sample(rule).read_bytes()), rule)[0]
    page = pymupdf.open(sample(rule))[0]
    assert finding.sample in " ".join(page.get_text().split())
    assert "".join(finding.sample.split()) == "".join(words_in(page, finding.boxes[0]).split())
    assert finding.marks


def test_only_words_with_swapped_letters_are_marked():
    finding = findings(check(sample("swapped-lam-alef").read_bytes()), "swapped-lam-alef")[0]
    words = [word for start, stop in finding.marks for word in finding.sample[start:stop].split()]
    assert all("ال" in word[1:] for word in words)
    assert 0 < len(words) < len(finding.sample.split())


@settings(max_examples=10)
@given(st.sampled_from("abcdeghkmnpuvwy"))
def test_the_marks_are_the_lost_letters(letter):
    report = check(Pen(says={letter: "\ue000"}).write(PROSE))
    (finding,) = findings(report, "private-use-characters")
    marked = "".join(finding.sample[start:stop] for start, stop in finding.marks)
    assert marked.replace(" ", "") == "\ue000" * finding.sample.count("\ue000") != ""


def test_boxes_cover_every_wrong_letter_of_a_full_page():
    document = Pen(says={"w": "\ue000"}).write("we sail at dawn, and hope to be home now\n" * 44)
    (finding,) = findings(check(document), "private-use-characters")
    boxes = [pymupdf.Rect(box) for box in finding.boxes]
    places = document[0].search_for("\ue000")
    assert len(places) == 3 * 44 > len(boxes)
    assert all(any((place.tl + place.br) / 2 in box for box in boxes) for place in places)
