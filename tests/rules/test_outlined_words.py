"""Outlines in a live sentence that only their letters tell apart: variables, or words."""

import pymupdf
import pytest
from support import check

from synthetic_samples.pictures import outlines_of
from synthetic_samples.typeset import PROSE, new_document, write

BEFORE = "The result is given by"


def verdict(*pieces):
    """Of a paragraph with outlines in its second line. Pieces are a text and its font."""
    source, x = new_document(), 75 + pymupdf.get_text_length(BEFORE, "tiro", 11)
    for text, font in pieces:
        write(source[0], text, font=font, left=x, top=214)
        x += pymupdf.Font(font).text_length(text, 11)
    document = outlines_of(source)
    write(document[0], PROSE[:80], top=200)
    write(document[0], BEFORE, top=214)
    write(document[0], "for a body at rest.", left=x + 3, top=214)
    write(document[0], top=228)
    return check(document).verdict


@pytest.mark.parametrize(
    "pieces",
    [
        [("2", "tiro"), ("πr", "tiit")],
        [("sin ", "tiro"), ("θ", "tiit")],
        [("log ", "tiro"), ("n", "tiit")],
        [("Δ", "tiro"), ("T", "tiit")],
        [("mg", "tiit")],
        [("k", "tiit")],
        [("[0, 1]", "tiro")],
    ],
    ids=str,
)
def test_a_formula_with_no_operator_or_index_stays_quiet(pieces):
    assert verdict(*pieces) == "pass"


@pytest.mark.parametrize(
    "piece",
    [
        ("not", "tiit"),
        ("any", "heit"),
        ("no", "tiro"),
        ("we", "helv"),
        ("5", "tiro"),
        ("7 days", "tiit"),
        ("нельзя", "tiro"),
        ("ありません", "cjk"),
    ],
    ids=str,
)
def test_a_short_word_or_a_number_fails_upright_or_in_italics(piece):
    assert verdict(piece) == "fail"
