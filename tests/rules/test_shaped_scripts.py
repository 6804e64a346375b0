"""Indic, South-East Asian and Arabic text, as PDF makers map it rightly and wrongly."""

from collections import Counter
from functools import cache
from unicodedata import category

import pymupdf
import pytest
from support import check, findings

from synthetic_samples.lettering import (
    ARABIC,
    Pen,
    as_letters,
    from_the_left,
    joined,
    with_actual_text,
)
from synthetic_samples.sentences import SENTENCES
from synthetic_samples.shaped import Shaped, bundled_face
from textlayer.evidence.encoding.clusters import in_spoken_order

REORDERED = ["BENGALI", "DEVANAGARI", "GUJARATI", "GURMUKHI", "KHMER", "MALAYALAM"]
REORDERED += ["MYANMAR", "ORIYA", "SINHALA", "TAMIL"]
MUPDF_REPEATS = ["KHMER", "MYANMAR", "SINHALA"]  # letters of our sentences, from ActualText
with_and_without_cmap = pytest.mark.parametrize("tables", [True, False], ids=["cmap", "no cmap"])


@cache
def shaped(script, times=3):
    return Shaped(bundled_face(script), " ".join([SENTENCES[script]] * times))


def saying(text, says):
    """The true map, but for the glyphs of some texts."""
    return {glyph: says.get(own, own) for glyph, own in text.true_map().items()}


def graver_than_notes(report):
    return [f.rule for f in report.pages[0].findings if f.severity != "info"]


@pytest.mark.parametrize("script", sorted(SENTENCES.keys() - {"ARABIC"}))
def test_sound_text_passes_and_is_verified(script):
    text = shaped(script)
    report = check(text.document(text.true_map(), actual_text=True, tables=False))
    assert graver_than_notes(report) == ["doubled-text"] * (script in MUPDF_REPEATS)
    assert report.pages[0].verified_share > 0.9


@with_and_without_cmap
@pytest.mark.parametrize("script", REORDERED)
def test_characters_paired_with_glyphs_in_the_order_of_drawing_fail(script, tables):
    text = shaped(script)
    report = check(text.document(text.paired_in_order(), tables=tables))
    assert findings(report, "wrong-characters")[0].severity == "error"


@pytest.mark.parametrize("script", ["BENGALI", "DEVANAGARI", "TAMIL"])
def test_the_same_pairing_is_sound_with_a_code_for_each_use(script):
    report = check(shaped(script).recoded())
    assert not findings(report, "wrong-characters")
    assert report.pages[0].verified_share > 0.85


@pytest.mark.parametrize("script", SENTENCES)
def test_two_common_letters_that_trade_texts_fail(script):
    text = shaped(script)
    true = text.true_map()
    uses = Counter(true.get(glyph, "") for cluster in text.clusters for glyph in cluster.glyphs)
    first, second = [own for own, _ in uses.most_common() if len(own) == 1 and own.isalpha()][:2]
    report = check(text.document(saying(text, {first: second, second: first}), tables=False))
    assert findings(report, "wrong-characters")[0].severity == "error"


@with_and_without_cmap
def test_thai_sara_aa_that_says_sara_am_fails(tables):
    text = shaped("THAI")
    report = check(text.document(saying(text, {"า": "ำ"}), actual_text=False, tables=tables))
    (finding,) = findings(report, "wrong-characters")
    assert finding.severity == "error"
    assert [(glyph.says, glyph.shows) for glyph in finding.wrong_glyphs] == [("ำ", "า")]


def test_a_rare_wrong_letter_warns_where_the_cmap_proves_it():
    text = shaped("THAI")
    (finding,) = findings(check(text.document(saying(text, {"ผ": "ง"}))), "wrong-characters")
    assert finding.severity == "warning"
    assert [(glyph.says, glyph.shows) for glyph in finding.wrong_glyphs] == [("ง", "ผ")]


def test_conjuncts_that_gsub_contradicts_are_named():
    text = Shaped(bundled_face("DEVANAGARI"), "यह कक्षा उस क्षण का ज्ञान रखती है " * 4)
    report = check(text.document(saying(text, {"क्ष": "ज्ञ", "ज्ञ": "क्ष"})))
    (finding,) = findings(report, "wrong-characters")
    assert {glyph.says: glyph.shows for glyph in finding.wrong_glyphs} == {"ज्ञ": "क्ष", "क्ष": "ज्ञ"}


def test_few_wrong_letters_fail_when_they_spoil_a_tenth_of_the_words():
    text = shaped("TELUGU")
    (finding,) = findings(
        check(text.document(saying(text, {"బ": "న", "మ": "న"}))), "wrong-characters"
    )
    assert finding.share < 0.05
    assert (finding.severity, finding.threshold) == ("error", 0.1)
    assert "of the page's words" in finding.message


def test_a_space_that_says_a_letter_fails():
    text = shaped("ARABIC")
    (finding,) = findings(check(text.document(saying(text, {" ": "ي"}))), "wrong-characters")
    assert finding.severity == "error"


def test_conjuncts_that_say_nothing_fail_for_the_words_that_they_spoil():
    text = shaped("TELUGU")
    lost = {glyph: own for glyph, own in text.true_map().items() if own not in ("తె", "మొ")}
    (finding,) = findings(check(text.document(lost)), "broken-clusters")
    assert finding.share < 0.05
    assert finding.severity == "error"


def test_a_space_drawn_as_the_missing_glyph_is_no_lost_letter():
    text = Shaped(bundled_face("LAO"), SENTENCES["LAO"])
    text.lines = [
        [each._replace(glyphs=[0]) if each.text == " " else each for each in line]
        for line in text.lines
    ]
    text.clusters = [each for line in text.lines for each in line]
    report = check(text.document(text.true_map() | {0: " "}, actual_text=True))
    assert not findings(report, "broken-clusters")


def test_an_actual_text_that_the_shapes_do_not_bear_out_is_unverified():
    text = Shaped(bundled_face("DEVANAGARI"), SENTENCES["DEVANAGARI"])
    text.lines = [
        [each._replace(text="ठौ") if len(each.glyphs) > 1 else each for each in line]
        for line in text.lines
    ]
    report = check(text.document(text.true_map(), actual_text=True))
    (finding,) = findings(report, "unverified-text")
    assert finding.share == pytest.approx(1 - report.pages[0].verified_share, abs=0.01)
    assert finding.share > 0.5


def test_a_letter_whose_dot_is_a_blanked_glyph_is_not_wrong():
    def document(dot):
        pen = Pen("arabic", {"د": "ذ", "ر": "ز", "ح": "خ"})
        for row in range(6):
            letters = (pen.show(c) + dot(pen) * (c in "درح") for c in "دار ورد روح لوم امل")
            pen.line(" ".join(letters), row)
        return pen.document

    assert findings(check(document(lambda pen: "")), "wrong-characters")
    blanked = document(lambda pen: with_actual_text(pen.show("\u06ec"), ""))
    assert not findings(check(blanked), "wrong-characters")


@pytest.mark.parametrize("script", MUPDF_REPEATS)
def test_letters_that_mupdf_repeats_are_blamed_on_it(script):
    text = shaped(script)
    pdf = text.document(text.true_map(), actual_text=True)
    (finding,) = findings(check(pdf), "doubled-text")
    assert (finding.severity, finding.blame) == ("warning", "extractor")
    given = pymupdf.open(stream=pdf)[0].get_text()
    start, stop = finding.marks[0]
    assert "".join(finding.sample[start:stop].split()) in "".join(given.split())
    assert "".join(finding.shows.split()) in "".join(SENTENCES[script].split()) * 2
    assert len(finding.sample) > len(finding.shows)


@pytest.mark.parametrize(("gap", "found"), [(0.3, True), (0, False)])
def test_arabic_words_that_mupdf_breaks_up(gap, found):
    pen = Pen("arabic", as_letters)
    for row, line in enumerate(from_the_left(joined(ARABIC)).splitlines() * 2):
        pairs = (part for at in range(0, len(line), 2) for part in (line[at : at + 2], gap))
        pen.line(pen.show(*pairs), row)
    messages = [finding.message for finding in findings(check(pen.document), "extra-spaces")]
    assert ("MuPDF breaks words into pieces in 4 lines." in messages) == found


@pytest.mark.parametrize(
    ("drawn", "spoken"),
    [
        ("ि|स|ं|ह|ं| |क|थ|य|ि|त", "सिंहं कथयति"),
        ("ध|म|र्| |ि|स्|थ|ि|त| |क|ी|ि|त|र्", "धर्म स्थिति कीर्ति"),
        ("ம|ணி|ே|ய|ா|ை|ச", "மணியோசை"),
    ],
)
def test_what_is_shown_is_quoted_in_the_order_of_speech(drawn, spoken):
    assert in_spoken_order(drawn.split("|")) == spoken


def test_a_quoted_line_keeps_its_spaces_and_its_syllables_whole():
    text = shaped("DEVANAGARI")
    finding = findings(check(text.document(text.paired_in_order())), "wrong-characters")[0]
    assert finding.shows in " ".join([SENTENCES["DEVANAGARI"]] * 2)
    assert all(
        category(finding.sample[stop : stop + 1] or " ")[0] != "M" for _, stop in finding.marks
    )


@pytest.mark.parametrize(("says", "verdict"), [("ـ", "pass"), (None, "warn")])
def test_kashidas_fail_no_page(says, verdict):
    pen = Pen("arabic", lambda c: says if c == "ـ" else as_letters(c))
    for row, line in enumerate(from_the_left(joined(ARABIC.replace("ت", "تـ"))).splitlines()):
        overlapping = ((c, -0.9 * pen.width(c), c) if c == "ـ" else (c,) for c in line)
        pen.line(pen.show(*(part for parts in overlapping for part in parts)), row)
    assert check(pen.document).verdict == verdict
