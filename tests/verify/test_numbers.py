"""Numbers must be exact, however they are laid out."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import findings

import textlayer
from synthetic_samples.typeset import PROSE, new_document, to_bytes, write
from textlayer.comparison.numbers import compare_numbers

draw = random.Random(1)
ITEMS = ("Rope", "Paint", "Diesel", "Anchor chain", "Flares", "Charts", "Fenders", "Varnish")
ROWS = [f"{item} {draw.randint(2, 40)} {draw.uniform(-900, 900):.2f}" for item in ITEMS]
TEXT = "\n".join([PROSE, "The balance fell to -1,250.75 crowns, or by 3.5 per cent.", *ROWS])


@pytest.fixture(scope="module")
def invoice():
    document = new_document()
    write(document[0], TEXT, top=150)
    return to_bytes(document)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text.translate(str.maketrans("0123456789", "1234567890")),
        lambda text: re.sub(r"\d", "", text),
        lambda text: re.sub(r"(?<=\d)\.(?=\d)", "", text),
        lambda text: text.replace("-", ""),
        lambda text: text.replace("45", "54"),
        lambda text: text.replace("45", "450"),
        lambda text: text.replace("about 45", "about"),
        lambda text: text.replace("3.5", "-3.5"),
        lambda text: text.replace("3.5", "35"),
        lambda text: text.replace("-1,250", "1,250"),
        lambda text: text.replace(ROWS[3], ROWS[3] + "1"),
    ],
    ids=range(11),
)
def test_a_changed_number_fails(invoice, damage):
    report = textlayer.verify(invoice, text=damage(TEXT))
    (finding,) = findings(report, "changed-numbers")
    assert (finding.severity, finding.blame) == ("error", "extractor")
    assert re.search(r"\d", finding.shows)


@pytest.mark.parametrize(
    "layout",
    [
        lambda text: text.replace(" ", "\n"),
        lambda text: text.replace(" ", " | "),
        lambda text: text.replace("-", "−"),
        lambda text: text.replace("-", "\\-").replace(".", "\\."),
        lambda text: re.sub(r"-?\d[\d.,]*\d", r"**\g<0>**", text),
        lambda text: re.sub(r"-?\d[\d.,]*\d", r"$\g<0>$", text).replace("1,250", "1{,}250"),
        lambda text: "\n".join(f"{n}. {line}" for n, line in enumerate(text.split("\n"), 1)),
        lambda text: "\n".join(f"- {line}" for line in reversed(text.split("\n"))),
    ],
    ids=range(8),
)
def test_layout_changes_no_number(invoice, layout):
    assert textlayer.verify(invoice, text=layout(TEXT)).verdict == "pass"


@pytest.mark.parametrize(
    ("said", "given"),
    [
        ("45", "4 5"),
        ("3.5", "3 . 5"),
        ("1,250", "1250"),
        (ROWS[0], re.sub(r"(\d) -?", r"\1", ROWS[0])),
    ],
    ids=range(4),
)
def test_a_number_that_is_only_joined_or_split_warns(said, given):
    document = new_document()
    write(document[0], text := TEXT.replace(" -", " "), top=150)
    report = textlayer.verify(to_bytes(document), text=text.replace(said.replace(" -", " "), given))
    assert report.verdict == "warn"
    assert "joins or splits" in findings(report, "changed-numbers")[0].message


def test_a_digit_read_as_a_letter_does_not_pass(invoice):
    assert textlayer.verify(invoice, text=TEXT.replace("30 days", "3O days")).verdict != "pass"


def test_a_page_number_does_not_stand_in_for_a_changed_one():
    parts = ["A single ticket costs 12 crowns.", "12"]
    faults = compare_numbers(parts, [True, False], "A single ticket costs 17 crowns.\n\n12")
    assert faults[0].changed + faults[0].lost == 1


CELLS = st.lists(st.decimals(-999, 999, places=2).map(str), min_size=1, max_size=30)


@given(CELLS, st.randoms())
def test_cells_in_any_order_are_the_same_numbers(cells, random):
    shuffled = random.sample(cells, len(cells))
    assert not compare_numbers([" ".join(cells)], [True], "|".join(shuffled))


@given(CELLS, st.data())
def test_any_one_changed_cell_is_seen(cells, data):
    row = data.draw(st.integers(0, len(cells) - 1))
    changed = [*cells[:row], f"{cells[row]}7", *cells[row + 1 :]]
    assert compare_numbers([" ".join(cells)], [True], " ".join(changed))[0].changed == 1
