"""Each case of a font's judgement, on a real font whose glyphs are given set results."""

import pytest

from synthetic_samples.font_maps import write_remapped
from synthetic_samples.typeset import new_document
from textlayer.evidence.shapes.font_judgement import judge_font
from textlayer.evidence.shapes.matching import VERIFIED, Match
from textlayer.pdf.document import open_pdf

LETTERS = "abcdefghijklmnopqrst"
SURE = Match(8, "z", clear=True, sure=True)
VERY_SURE = SURE._replace(doubt=12)
LEANING = Match(5, "z")
ODD = Match(4, "z")
ICON = Match(9, "ORNAMENT", clear=True)
SYRIAC = Match(12, "SYRIAC", clear=True, sure=True)


def judged(results, says=None):
    """`results` are by the text that a glyph says. The other glyphs agree."""
    document = new_document()
    write_remapped(document[0], lambda c: (says or {}).get(c, c), LETTERS)
    pdf = open_pdf(document.tobytes(), None)
    page, _ = pdf.read_page(1)
    matches = {glyph: results.get(glyph.text, VERIFIED) for glyph in page.glyphs}
    judgement = judge_font(page, matches, dict.fromkeys(page.glyphs, 1))
    return judgement, "".join(sorted(glyph.text for glyph in judgement.wrong))


def test_a_map_whose_letters_are_mostly_others_is_broken():
    judgement, wrong = judged(dict.fromkeys(LETTERS[:12], SURE) | {"t": ODD})
    assert judgement.broken
    assert wrong == LETTERS[:12] + "t"


@pytest.mark.parametrize(
    ("results", "says", "wrong"),
    [
        pytest.param(dict.fromkeys(LETTERS, ICON), None, "", id="icons"),
        pytest.param({"a": SURE, "b": LEANING}, None, "a", id="one sure fault"),
        pytest.param({"a": SURE, "b": SURE, "c": LEANING}, None, "abc", id="a faulty font"),
        pytest.param({"a": SURE, "b": VERY_SURE, "c": ODD, "d": ODD}, None, "b", id="an odd face"),
        pytest.param({"a": VERY_SURE, **dict.fromkeys("bcde", ODD)}, None, "", id="a strange face"),
        pytest.param({"x": LEANING}, {"a": "x"}, "x", id="the program names another"),
        pytest.param({"ܐ": SYRIAC}, {"a": "ܐ"}, "", id="one joined form"),
        pytest.param({"ܐ": SYRIAC, "ܒ": SYRIAC}, {"a": "ܐ", "b": "ܒ"}, "ܐܒ", id="two joined forms"),
        pytest.param(
            {"ax": Match(3, "a", clear=True), "by": Match(3, "b", clear=True)},
            {"a": "ax", "b": "by"},
            "axby",
            id="one letter that says two",
        ),
    ],
)
def test_which_glyphs_are_wrong_in_a_map_that_is_not_broken(results, says, wrong):
    judgement, found = judged(results, says)
    assert not judgement.broken
    assert found == wrong


CONSONANTS = dict(zip(LETTERS, "कखगघचछजझटठडढणतथदधनपफ", strict=True))
AS_A_SIGN = Match(9, "ि", clear=True)
UNREAD = Match(5, "DEVANAGARI")


@pytest.mark.parametrize(
    ("results", "wrong"),
    [
        pytest.param(dict.fromkeys("कखग", AS_A_SIGN), "", id="too few uses"),
        pytest.param({"क": AS_A_SIGN._replace(sure=True)}, "क", id="proven by the cmap"),
        pytest.param(dict.fromkeys("कखगघ", AS_A_SIGN) | {"च": UNREAD}, "कखगघच", id="faulty"),
        pytest.param(dict.fromkeys("कखगघ", Match(9, "्", clear=True)), "", id="only a virama"),
        pytest.param(
            dict.fromkeys("कखगघ", AS_A_SIGN) | dict.fromkeys("चछजझट", UNREAD), "", id="ornate"
        ),
        pytest.param(
            dict.fromkeys("कखगघ", AS_A_SIGN._replace(doubt=15)) | dict.fromkeys("चछजझट", UNREAD),
            "कखगघ",
            id="blatant in an ornate face",
        ),
    ],
)
def test_which_glyphs_of_a_shaped_script_are_wrong(results, wrong):
    assert judged(results, CONSONANTS)[1] == wrong
