"""Right-to-left, Indic and Thai text, and the expected language."""

import pytest
from support import check, findings, sample

import textlayer
from synthetic_samples.lettering import (
    ARABIC,
    CHINESE,
    HEBREW,
    HINDI,
    RUSSIAN,
    Pen,
    as_letters,
    from_the_left,
    joined,
)
from synthetic_samples.sentences import SENTENCES
from synthetic_samples.shaped import Shaped, bundled_face
from synthetic_samples.typeset import PROSE
from textlayer.model.errors import UsageError

THAI = "สำนักงานท่าเรือเปิดทำการเวลาเจ็ดโมงเช้า และเรือลำแรกจะออกหลังจากนั้น"
CZECH = "Každý muž může požádat o lístek, protože loď odjíždí až v sedm a veze též zboží."


def test_reversed_arabic_fails_and_quotes_what_is_extracted():
    document = Pen("arabic", as_letters).write(joined(ARABIC))
    (finding,) = findings(check(document), "reversed-text")
    assert finding.severity == "error"
    assert finding.sample in document[0].get_text()


def test_only_the_reversed_line_is_counted():
    first, second = HEBREW.split("\n")
    document = Pen("hebrew").write(f"{from_the_left(first)}\n{second}")
    assert 0.4 < findings(check(document), "reversed-text")[0].share < 0.6


def test_stops_that_copy_before_their_sentence_are_noted():
    hebrew = Pen("hebrew")
    latin = Pen(document=hebrew.document)
    for row, line in enumerate(HEBREW.split("\n")):
        latin.line(latin.show("."), row, left=69.25)
        hebrew.write(from_the_left(line), row)
    assert hebrew.document[0].get_text().startswith(".")
    assert findings(check(hebrew.document), "reversed-text")[0].severity == "info"


def test_hebrew_drawn_from_the_right_in_reading_order_passes():
    pen = Pen("hebrew")
    for row, line in enumerate(HEBREW.split("\n")):
        steps = ((-pen.width(c), c, -pen.width(c)) for c in line)
        pen.line(pen.show(*(part for parts in steps for part in parts)), row, left=500)
    assert check(pen.document).verdict == "pass"


def test_a_word_that_opens_with_two_alefs_is_the_files_fault():
    document = Pen("arabic", as_letters).write(from_the_left(joined(f"{ARABIC} االنتظار")))
    assert findings(check(document), "swapped-lam-alef")[0].blame == "file"


def test_a_greeting_in_presentation_forms_is_only_noted():
    document = Pen("arabic").write(from_the_left(joined("مرحبا بكم")))
    assert findings(check(document), "presentation-forms")[0].severity == "info"


def test_moved_vowels_need_no_ocr():
    assert textlayer.check(sample("broken-clusters")).pages[0].action == "review"


@pytest.mark.parametrize("lost", ["(", "q", "7", "\0"])
def test_a_consonant_that_copies_as_something_else_breaks_clusters(lost):
    report = check(Pen("devanagari", dict.fromkeys("कल", lost)).write(HINDI))
    assert findings(report, "broken-clusters")[0].severity == "error"
    assert report.pages[0].action == "ocr"


def test_sara_am_that_copies_as_a_space_and_sara_aa():
    document = Pen("thai", {"ำ": " า"}).write(THAI)
    assert findings(check(document), "broken-clusters")[0].severity != "info"


@pytest.mark.parametrize(
    ("font", "text"), [("thai", THAI), ("devanagari", f"{HINDI} (धारा 12), रात-दिन 5वीं")]
)
def test_sound_clusters_have_no_finding(font, text):
    pen = Pen(font)
    text = "".join(filter(lambda c: pen.face.has_glyph(ord(c)), text))
    assert not findings(check(pen.write(text)), "broken-clusters")


@pytest.mark.parametrize(
    ("font", "text", "lang"),
    [
        ("tiro", PROSE, "en-GB"),
        ("tiro", f"{PROSE} Ask Dvořák, Müller or Åsa Łukasz about the ﬁrst 5 µm.", "English"),
        ("tiro", f"{RUSSIAN} See https://example.org/harbour/timetable", "RU"),
        ("tiro", f"{RUSSIAN} {PROSE}", "rus+eng"),
        ("tiro", CZECH, ["de", "cs"]),
        ("cjk", CHINESE, "zh_TW"),
        ("devanagari", HINDI, "hi"),
    ],
)
def test_text_in_the_expected_language_has_no_finding(font, text, lang):
    assert not findings(check(Pen(font).write(text), lang=lang), "unexpected-language")


def test_letters_foreign_to_the_language_are_exposed():
    document = Pen(says={"ž": "ţ"}).write(CZECH)
    assert not findings(check(document), "unexpected-language")
    (finding,) = findings(check(document, lang="cs"), "unexpected-language")
    assert "foreign to Czech" in finding.message
    assert finding.severity == "error"


def test_a_page_that_is_plainly_in_another_language_only_warns():
    report = check(Pen().write(PROSE), lang="ru")
    assert findings(report, "unexpected-language")
    assert report.verdict == "warn"


def test_the_option_reaches_the_rule(cli):
    (report,), code = cli.reports("--lang", "ru", sample("unexpected-language"))
    assert code == 1
    assert "unexpected-language" in [each["rule"] for each in report["pages"][0]["findings"]]


@pytest.mark.parametrize("code", ["xx", "de,klingon"])
def test_an_unknown_language_is_a_usage_error(cli, code):
    done = cli("check", "--lang", code, sample("mojibake"))
    assert (done.returncode, done.stdout) == (2, "")
    assert "unknown language" in done.stderr
    with pytest.raises(UsageError, match="unknown language"):
        textlayer.check(sample("mojibake"), lang=code)


@pytest.mark.parametrize("words", ["يفتح مكتب الميناء في", ""])
def test_arabic_indic_digits_that_mupdf_turns_round(words):
    document = Pen("arabic", as_letters).write("٢٠٢٥ " + from_the_left(joined(words)))
    assert "٥٢٠٢" in document[0].get_text()
    (finding,) = findings(check(document), "reversed-text")
    assert (finding.severity, finding.blame) == ("warning", "extractor")
    assert "digits" in finding.message
    assert (finding.sample, finding.shows) == (f"{words} ٥٢٠٢".strip(), f"{words} ٢٠٢٥".strip())


@pytest.mark.parametrize("number", ["۲۰۲۵", "٢٠٢"])
def test_numbers_that_mupdf_keeps_have_no_finding(number):
    document = Pen("arabic", as_letters).write(f"{number} " + from_the_left(joined("يفتح مكتب")))
    assert number in document[0].get_text()
    assert not findings(check(document), "reversed-text")


def test_words_that_copy_from_the_left():
    hebrew = Pen("hebrew")
    latin, words = Pen(document=hebrew.document), HEBREW.split()[:4]
    x = 72
    for word in reversed(words):
        width = 11 * hebrew.width(word)
        steps = ((-hebrew.width(c), c, -hebrew.width(c)) for c in word)
        hebrew.line(hebrew.show(*(part for parts in steps for part in parts)), left=x + width)
        latin.line(latin.show(" "), left=x + width)
        x += width + 2.75
    assert hebrew.document[0].get_text().split() == words[::-1]
    (finding,) = findings(check(hebrew.document), "reversed-text")
    assert (finding.severity, "last to first" in finding.message) == ("warning", True)


def with_gaps(font, text):
    pen = Pen(font)
    return pen.line(pen.show(*(part for word in text.split() for part in (word, 0.3))))


@pytest.mark.parametrize(
    ("font", "text"),
    [
        ("cjk", "항구 사무소는 평일 아침 일곱 시에 문을 엽니다"),
        ("devanagari", "कमल नगर तक सब बस मगर"),
    ],
)
def test_spaces_that_mupdf_drops(font, text):
    document = with_gaps(font, text)
    (finding,) = findings(check(document), "missing-spaces")
    assert (finding.severity, finding.blame) == ("warning", "extractor")
    assert (finding.sample, finding.shows) == (document[0].get_text().strip(), text)
    assert not findings(check(Pen(font).write(text)), "missing-spaces")


@pytest.mark.parametrize("text", ["항 구 사 무 소 안 내", "港口 办公室 每天 上午 开门"])
def test_spaced_headings_and_chinese_lose_no_spaces(text):
    assert check(with_gaps("cjk", text)).verdict == "pass"


@pytest.mark.parametrize("script", ["TAMIL", "DEVANAGARI", "TELUGU", "SINHALA"])
def test_a_mark_over_its_letter_opens_no_gap(script):
    text = Shaped(bundled_face(script), SENTENCES[script])
    report = check(text.document(text.true_map(), actual_text=True))
    assert not findings(report, "missing-spaces")
    assert not findings(report, "actual-text-conflict")


def test_spaces_that_mupdf_drops_between_positional_forms():
    document = with_gaps("arabic", joined(ARABIC.replace("\n", " "))[::-1])
    assert len(document[0].get_text().split()) < len(ARABIC.split()) / 2
    assert findings(check(document), "missing-spaces")[0].severity == "warning"


def test_a_line_that_stretches_an_arabic_word_is_no_underscore():
    pen = Pen("arabic", as_letters)
    left, right = joined("مكتب")[:1:-1], joined("مكتب")[1::-1]
    pen.line(pen.show(left, 0.5, right))
    start = 72 + 11 * pen.width(left)
    pen.document[0].draw_line((start, 72), (start + 5.5, 72), width=0.5)
    assert not findings(check(pen.document), "characters-as-spaces")


@pytest.mark.parametrize("mark_first", [True, False])
def test_vowel_marks_that_mupdf_moves_to_the_next_word(mark_first):
    pen = Pen("arabic", as_letters)
    for row, line in enumerate(from_the_left(joined(ARABIC)).split("\n")):
        drawn = (
            ("ُ", word, 0.3) if mark_first else (word[0], "ُ", word[1:], 0.3) for word in line.split()
        )
        pen.line(pen.show(*(part for parts in drawn for part in parts)), row)
    moved = " ُ" in pen.document[0].get_text()
    reported = [f for f in findings(check(pen.document), "reversed-text") if "Vowel" in f.message]
    assert moved == mark_first
    assert [finding.severity for finding in reported] == ["warning"] * moved
