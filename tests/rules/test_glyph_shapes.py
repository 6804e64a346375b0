"""Text that is present but wrong, and the sound text that looks like it."""

import string

import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import check, findings, flowed, sample

import textlayer
from synthetic_samples.font_maps import remove_to_unicode, write_remapped
from synthetic_samples.strange_face import in_strange_face, in_type3
from synthetic_samples.typeset import PROSE, new_document, prose, to_bytes, write
from textlayer.config.settings import Settings

RUSSIAN = "Паром отходит в семь часов утра, а билеты продают в жёлтой будке у причала."
GREEK = "Το πλοίο φεύγει στις επτά το πρωί και τα εισιτήρια πωλούνται δίπλα στην προβλήτα."
POLISH = "Sześćdziesiąt łodzi czeka już w porcie, a każdą z nich właściciel może wynająć."
JAPANESE = "港の事務所は平日の朝七時に開き、最初の船は十五分後に出発します。"
KOREAN = "항구 사무소는 평일 아침 일곱 시에 문을 열고 첫 배는 십오 분 뒤에 떠납니다."
SCRIPTS = [(PROSE, "tiro"), (RUSSIAN, "tiro"), (GREEK, "helv"), (JAPANESE, "cjk"), (KOREAN, "cjk")]


def remapped(says, text=PROSE, **options):
    """The report on text whose characters say what a function or a dictionary tells."""
    document = new_document()
    tell = says if callable(says) else lambda c: says.get(c, c)
    write_remapped(document[0], tell, text, **options)
    return check(document)


def shifted(character):
    return chr(ord(character) + 1) if character.isalpha() else character


def listed(finding):
    return {glyph.says: glyph.shows for glyph in finding.wrong_glyphs}


@pytest.mark.parametrize(("text", "font"), SCRIPTS)
def test_sound_text_is_verified_and_shifted_text_fails(text, font):
    (sound,) = remapped({}, text, font=font).pages
    assert sound.verdict == "pass"
    assert sound.verified_share > 0.95
    report = remapped(shifted, text, font=font)
    assert findings(report, "wrong-characters")[0].severity == "error"
    assert report.pages[0].verified_share < 0.3


@pytest.mark.parametrize("text", ["The quick brown fox jumps over it", RUSSIAN[:36]])
def test_finding_says_what_the_page_shows(text):
    (finding,) = findings(remapped(shifted, text), "wrong-characters")
    assert finding.sample == "".join(map(shifted, text))
    assert finding.shows == text


def test_only_the_broken_font_is_named():
    report = textlayer.check(sample("wrong-characters"))
    (finding,) = findings(report, "wrong-characters")
    assert finding.font == "Nimbus Roman Regular"
    assert 0.4 < finding.share < 0.5
    assert all(top > 180 for _, top, _, _ in finding.boxes)


@settings(max_examples=15)
@given(
    st.lists(st.sampled_from("abdefghkmnprstuwy"), min_size=2, max_size=2, unique=True),
    st.sampled_from(["tiro", "tibi", "helv", "cour"]),
)
def test_any_two_swapped_letters_are_listed(pair, font):
    swap = dict(zip(pair, reversed(pair), strict=True))
    (finding,) = findings(remapped(swap, font=font), "wrong-characters")
    assert listed(finding) == swap


def test_one_rare_wrong_letter_only_warns():
    assert remapped({"q": "x"}).verdict == "warn"


@pytest.mark.parametrize("says", [{"ś": "[", "ż": "ţ"}, {"ą": "a", "ł": "l"}, {"ć": "č"}])
def test_wrong_accented_letters_are_listed(says):
    (finding,) = findings(remapped(says, POLISH), "wrong-characters")
    assert listed(finding) == {wrong: right for right, wrong in says.items()}


def test_two_swapped_ideographs_are_found():
    report = remapped({"港": "船", "船": "港"}, JAPANESE, font="cjk")
    assert set(listed(findings(report, "wrong-characters")[0])) == {"港", "船"}


def test_ideographs_that_say_latin_letters_fail():
    report = remapped(lambda c: string.ascii_lowercase[ord(c) % 26], JAPANESE, font="cjk")
    assert findings(report, "wrong-characters")[0].severity == "error"


def test_spaces_that_say_a_sign_fail():
    assert listed(findings(remapped({" ": "!"}), "wrong-characters")[0]) == {"!": " "}


@pytest.mark.parametrize(
    ("ending", "says", "copied"),
    [
        ("Berth 78.", {"7": "1"}, "18"),
        ("At −4 degrees.", {"−": "2"}, "24"),
        ("At −4 degrees.", {"−": "À"}, "À4"),
        ("Depth 8 ± 1.", {"±": "6"}, "8 6 1"),
        ("Heading 270°.", {"°": "8"}, "2708"),
    ],
)
def test_one_changed_number_fails_the_page(ending, says, copied):
    report = remapped(says, f"{PROSE}\n{ending}")
    (finding,) = findings(report, "wrong-digits")
    assert report.verdict == "fail"
    assert copied in finding.sample
    assert not findings(report, "wrong-characters")


@pytest.mark.parametrize(
    ("ending", "says"),
    [
        ("Give 50 μg a day.", {"μ": "m"}),
        ("A gap of 3μm.", {"μ": "n"}),
        ("Dose (μg/ml)", {"μ": "m"}),
        ("Rated 47 kΩ.", {"Ω": "W"}),
        ("It costs €15.", {"€": "$"}),
        ("Keep it ≤ 40.", {"≤": "≥"}),
        ("Salt: 35‰.", {"‰": "%"}),
    ],
)
def test_a_unit_or_sign_that_copies_as_another_fails_the_page(ending, says):
    (finding,) = findings(remapped(says, f"{PROSE}\n{ending}"), "wrong-digits")
    assert finding.severity == "error"
    assert listed(finding) == {wrong: right for right, wrong in says.items()}


@pytest.mark.parametrize(
    ("ending", "says"),
    [("The mean is 2μ here.", {"μ": "m"}), ("It lies in L(Ω).", {"Ω": "W"})],
)
def test_a_wrong_letter_in_a_formula_is_no_unit(ending, says):
    report = remapped(says, f"{PROSE}\n{ending}")
    assert listed(findings(report, "wrong-characters")[0]) == {w: r for r, w in says.items()}
    assert report.verdict != "fail"


def test_a_wrong_letter_fails_when_it_spoils_a_tenth_of_the_words():
    (finding,) = findings(remapped({"f": "x"}), "wrong-characters")
    assert finding.share < 0.05
    assert finding.severity == "error"


@pytest.mark.parametrize(("times", "severity"), [(1, "info"), (4, "warning")])
def test_wrong_apostrophes_warn_only_when_there_are_several(times, severity):
    report = remapped({"’": "!"}, f"{PROSE} {PROSE}" + " It’s late." * times)
    assert findings(report, "wrong-characters")[0].severity == severity


@pytest.mark.parametrize(
    "says",
    [str.lower, {"a": "а", "e": "е", "o": "ο"}, {"(": ")", ")": "("}, {"4": "٤"}],
    ids=["lower", "homoglyphs", "mirrored brackets", "other digits"],
)
def test_characters_that_share_a_shape_or_a_meaning_agree(says):
    report = remapped(says, f"{PROSE} (Or not.)")
    assert not findings(report, "wrong-characters") + findings(report, "wrong-digits")


def test_a_dingbat_bullet_that_says_a_letter_passes():
    document = prose()
    for top in (200, 215, 230):
        document[0].insert_text((72, top), "l", fontname="zadb")
        write(document[0], "A ticket", top=top, left=90)
    assert check(document).verdict == "pass"


@pytest.mark.parametrize("matrix", [(-1, 0, 0, 1), (1, 0, 0, -1), (0, 1, -1, 0), (1, 0, 0.3, 1)])
def test_mirrored_turned_and_slanted_text_is_verified(matrix):
    document = new_document()
    morph = pymupdf.Point(300, 400), pymupdf.Matrix(*matrix, 0, 0)
    write(document[0], top=380, left=150, width=50, morph=morph)
    assert check(document).pages[0].verified_share > 0.95


# Stroked capitals, on a body 700 units high.
STROKES = {
    "E": "550 700 m 100 700 l 100 0 l 550 0 l 100 360 m 500 360 l",
    "F": "550 700 m 100 700 l 100 0 l 100 360 m 500 360 l",
    "H": "100 0 m 100 700 l 600 0 m 600 700 l 100 360 m 600 360 l",
    "L": "100 700 m 100 0 l 550 0 l",
    "T": "50 700 m 650 700 l 350 700 m 350 0 l",
}


@pytest.mark.parametrize("upside_down", [False, True])
@pytest.mark.parametrize(("order", "wrong"), [("EFHLT", 0), ("FHLTE", 5)])
def test_type3_glyphs_are_read_either_way_up(order, wrong, upside_down):
    paths = {c: f"70 w {STROKES[drawn]} S" for c, drawn in zip(STROKES, order, strict=True)}
    matrix = ".001 0 0 .001"
    if upside_down:
        paths, matrix = {c: f"1 0 0 -1 0 0 cm {p}" for c, p in paths.items()}, ".001 0 0 -.001"
    report = check(in_type3("THE LEFT HEEL FELT THE THEFT", paths | {" ": ""}, matrix))
    assert sum(len(f.wrong_glyphs) for f in findings(report, "wrong-characters")) == wrong
    assert report.pages[0].verified_share == (0 if wrong else 1)


def test_unreadable_shapes_are_never_called_verified():
    (page,) = check(in_strange_face(PROSE)).pages
    assert page.verdict == "pass"
    assert page.verified_share < 0.1


def test_invisible_text_is_neither_verified_nor_judged_by_shape():
    report = remapped(shifted, render_mode=3)
    assert report.pages[0].verified_share == 0
    assert not findings(report, "wrong-characters")


def test_unmapped_text_is_read_from_its_shapes():
    document = new_document()
    remove_to_unicode(document, write(document[0], "The harbour opens at seven", font="helv"))
    assert findings(check(document), "unmapped-characters")[0].shows == "The harbour opens at seven"


def test_a_page_is_judged_alike_alone_and_after_others():
    document = new_document(3)
    for page, text in zip(document, (PROSE[:60], "Jazz 123", PROSE), strict=True):
        write_remapped(page, lambda c: {"a": "e", "e": "a"}.get(c, c), text)
    content = to_bytes(document)
    assert check(content).pages[2] == check(content, pages="3").pages[0]


def test_fonts_command_lists_the_wrong_glyphs(cli):
    output = flowed(cli("fonts", sample("wrong-characters")).stdout)
    assert "Code Says Shows Times" in output
    assert '"h" "e" 43' in output


def test_a_report_without_content_lists_no_glyphs():
    report = textlayer.check(sample("wrong-characters"), settings=Settings(no_content=True))
    (finding,) = findings(report, "wrong-characters")
    assert (finding.shows, finding.wrong_glyphs) == (None, ())
