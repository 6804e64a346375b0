"""Maps that are wrong in ways that no single glyph's shape gives away."""

import string

import pymupdf
import pytest
from pymupdf import mupdf
from support import check, findings

from synthetic_samples.font_maps import remove_to_unicode, set_to_unicode
from synthetic_samples.lettering import ARABIC, CHINESE, HINDI, RUSSIAN, Pen, lines_of
from synthetic_samples.typeset import PROSE, new_document, to_bytes

KOREAN = "항구 사무소는 평일 아침 일곱 시에 문을 열고 첫 배는 십오 분 뒤에 떠납니다."
FARES = f"{PROSE}\nFares rose from 1,250.50 in 2010 to 3,104.75 in 2021, or by 10.5 a year."


def verdict(says, text=FARES, font="tiro"):
    return check(Pen(font, says).write(text)).verdict


def for_digits(says):
    return {digit: says(digit) for digit in string.digits}


@pytest.mark.parametrize("font", ["tiro", "helv", "cour"])
@pytest.mark.parametrize(
    ("says", "rule"),
    [
        ({"0": "O", "1": "l"}, "wrong-digits"),
        ({"0": "O"}, "wrong-digits"),
        ({".": ",", ",": "."}, "wrong-digits"),
        (for_digits(lambda digit: digit * 2), "wrong-digits"),
        (for_digits(lambda digit: chr(0xF700 + ord(digit))), "private-use-characters"),
        (for_digits(lambda digit: None), "unmapped-characters"),
        (for_digits(lambda digit: " "), "characters-as-spaces"),
        (lambda c: " ", "characters-as-spaces"),
        ({"o": "0", "l": "1"}, "wrong-characters"),
        (str.swapcase, "wrong-characters"),
        (lambda c: c * 2 if c.isalpha() else c, "wrong-characters"),
        ({"e": "qz", "a": "zq"}, "wrong-characters"),
        ({"e": "\u0301", "a": "\u0308"}, "wrong-characters"),
        ({"a": "\u0430", "e": "\u0435", "o": "\u03bf", "c": "\u0441"}, "mixed-scripts"),
    ],
)
def test_a_wrong_map_fails_under_its_own_rule(says, rule, font):
    text = FARES * (3 if rule.startswith(("private", "unmapped")) else 1)
    report = check(Pen(font, says).write(text))
    assert "error" in [finding.severity for finding in findings(report, rule)]


@pytest.mark.parametrize("font", ["tiro", "helv", "cour"])
@pytest.mark.parametrize(
    "text",
    [
        "Add 25 g of H2O, 34 g of CO2 and 7 g of SO2 to 2 l of water. See parts II and III.",
        "The digest ends in 3fa0b1c9d0e1f7a0c1de, and the next in b0c1a0f1e.",
        "Name the pair item0 and item1, then take x0, x1, y0 and y1 as their edges.",
    ],
)
def test_letters_among_digits_may_be_sound(text, font):
    assert verdict({}, text, font) == "pass"


def test_digits_that_stand_alone_are_numbers_too():
    says = for_digits(lambda digit: "abcdefghij"[int(digit)])
    assert verdict(says, f"{PROSE * 2}\nTake 3 of 7 and 8.".replace("45", "many")) == "fail"


def test_a_lost_number_of_one_digit_repeated_is_no_leader():
    assert verdict(for_digits(lambda digit: None), "Call 9999999 or 8888888") == "fail"


def test_a_lost_page_number_does_not_fail_a_page():
    text = "".join(c for c in PROSE if not c.isdecimal()) + "\n27"
    assert verdict(for_digits(lambda digit: None), text) != "fail"


def test_leaders_do_not_water_down_wrong_letters():
    contents = "\n".join(f"{title} {'.' * 65}" for title in ("Sea", "Fees", "Berths") * 4)
    assert verdict({"e": "x"}, contents) == "fail"


def test_scientific_names_may_mix_alphabets():
    assert verdict({}, "IKKα and IKKβ are subunits, and IKKγ frees IκBα from them.") == "pass"


def test_latin_twins_in_russian_fail_and_a_single_one_warns():
    assert verdict(dict(zip("аеор", "aeop", strict=True)), RUSSIAN) == "fail"
    assert verdict({"о": "o"}, RUSSIAN) == "warn"


@pytest.mark.parametrize(
    ("script", "first"),
    [
        (mupdf.UCDN_SCRIPT_BENGALI, 0x995),
        (mupdf.UCDN_SCRIPT_GURMUKHI, 0xA15),
        (mupdf.UCDN_SCRIPT_KANNADA, 0xC95),
        (mupdf.UCDN_SCRIPT_SINHALA, 0xD9A),
    ],
)
def test_another_script_on_latin_codes_fails_whatever_the_font_is_called(script, first):
    face, letters = pymupdf.Font(script=script), [chr(first + offset) for offset in range(20)]
    document = new_document()
    xref = document[0].insert_font(fontname="F", fontbuffer=face.buffer)
    document[0].insert_text((72, 72), "".join(letters), fontname="F")
    assert check(document.tobytes()).verdict == "pass"
    codes = [face.has_glyph(ord(letter)) for letter in letters]
    set_to_unicode(document, xref, dict(zip(codes, string.ascii_lowercase, strict=False)))
    assert findings(check(document.tobytes()), "wrong-characters")[0].severity == "error"


@pytest.mark.parametrize(
    ("font", "text", "pair"), [("devanagari", HINDI, "तन"), ("cjk", KOREAN, "에을")]
)
def test_two_letters_that_trade_places_are_found(font, text, pair):
    swap = dict(zip(pair, reversed(pair), strict=True))
    (finding,) = findings(check(Pen(font, swap).write(text)), "wrong-characters")
    assert {glyph.says: glyph.shows for glyph in finding.wrong_glyphs} == swap


@pytest.mark.parametrize(("shift", "expected"), [(0, "pass"), (11, "fail")])
def test_a_font_that_is_not_embedded_is_judged_by_its_widths_and_words(shift, expected):
    letters = string.ascii_lowercase
    says = dict(zip(letters, letters[shift:] + letters[:shift], strict=True))
    if shift:
        says |= dict(zip("aeiou", "QXZkW", strict=True))
    document = pymupdf.open(stream=to_bytes(Pen("helv", says).write(PROSE)))
    for xref in range(1, document.xref_length()):
        if document.xref_get_key(xref, "FontFile3")[0] != "null":
            document.xref_set_key(xref, "FontFile3", "null")
    (page,) = check(document.tobytes()).pages
    assert page.verdict == expected
    assert (page.verified_share > 0.9) == (not shift)


def test_raw_codes_that_are_the_right_characters_only_warn():
    document = new_document()
    document[0].insert_text((72, 72), PROSE[:60], fontname="helv")
    face = pymupdf.Font("helv")
    composite = document[0].insert_font(fontname="F", fontbuffer=face.buffer)
    glyph_ids = b"".join(face.has_glyph(code).to_bytes(2, "big") for code in range(128))
    descendant = int(document.xref_get_key(composite, "DescendantFonts")[1][1:].split()[0])
    table = document.get_new_xref()
    document.update_object(table, "<<>>")
    document.update_stream(table, glyph_ids)
    document.xref_set_key(descendant, "Subtype", "/CIDFontType2")
    document.xref_set_key(descendant, "CIDToGIDMap", f"{table} 0 R")
    remove_to_unicode(document, composite)
    drawn = f"BT /F 11 Tf 72 700 Td <{PROSE[:40].encode('utf-16-be').hex()}> Tj ET"
    document.update_stream(document[0].get_contents()[0], drawn.encode())
    report = check(document.tobytes())
    finding = findings(report, "unmapped-characters")[0]
    assert (report.verdict, finding.blame) == ("warn", "extractor")
    assert finding.sample in PROSE


def test_pieces_of_tall_brackets_are_no_lost_text():
    pieces = {"(": "\uf8eb", "|": "\uf8ec", "[": "\uf8ed"}
    assert verdict(pieces, f"{PROSE[:200]}\n" + "(||[ x = 12(||[\n" * 6) == "pass"


def test_a_font_of_large_operators_holds_no_words():
    document = Pen().write(PROSE, row=2)
    Pen("helv", lambda c: " " if c == " " else None, document).write("( [ { | } ] ) ([{}]) (((|)))")
    assert check(document).verdict != "fail"


def test_a_list_of_signs_is_no_mojibake():
    assert verdict({}, "–—‘’‚“”„†‡•…‰‹›") == "pass"


def test_small_capitals_are_no_lost_ligatures():
    document = Pen().write(PROSE, row=2)
    small = {c: c.lower() for c in string.ascii_uppercase}
    Pen("helv", small, document).write("THE MASTER'S THESIS ON THE LAST STATION OF THE LINE")
    assert not findings(check(document), "lost-ligatures")


def test_right_to_left_samples_are_in_reading_order():
    line = ARABIC.splitlines()[0]
    (finding,) = findings(
        check(Pen("arabic", {"ت": " ", "ن": " "}).write(line[::-1])), "characters-as-spaces"
    )
    assert "في الساعة" in finding.sample


def test_an_l_that_begins_a_word_is_read_by_its_other_uses():
    text = "later ferries leave, as all the timetables tell"
    document = Pen("helv", lambda c: chr(ord(c) + 3) if c.isalpha() else c).write(text)
    assert findings(check(document), "wrong-characters")[0].shows == text


@pytest.mark.parametrize("first", [0xF730, 0xE000])
def test_a_page_whose_few_digits_are_all_private_use_fails(first):
    words = "".join(c for c in PROSE if not c.isdecimal())
    says = for_digits(lambda digit: chr(first + int(digit)))
    assert verdict(says, f"{words * 3} The quay was built in 1874 and rebuilt later.") == "fail"


@pytest.mark.parametrize(
    ("lost", "line", "expected"),
    [("αβ", "Take α and β-rays.", "pass"), ("μ", "Take 5 μg.", "warn"), ("z", "A dozen.", "warn")],
)
def test_a_few_lost_characters_warn_only_in_words_and_amounts(lost, line, expected):
    assert verdict(dict.fromkeys(lost), f"{PROSE} {line}") == expected


GREEK = "Το γραφείο του λιμανιού ανοίγει στις επτά και το πρώτο πλοίο φεύγει αργότερα."


def test_greek_letters_lost_from_greek_words_are_no_signs_of_a_formula():
    assert verdict({"λ": "\uf166"}, f"{PROSE}\n{GREEK}") == "warn"
    contents = "\n".join(f"{word} {'. ' * 28}" for word in ["λιμάνι", "πλοίο", "ώρα", "μέρα"] * 4)
    assert verdict({"λ": "\uf166"}, f"{contents}\n" + f"{'. ' * 34}\n" * 12) == "fail"


def in_private_use(character):
    return character if character == " " else chr(0xF000 + ord(character) % 256)


@pytest.mark.parametrize(("formulas", "expected"), [(5, "warn"), (30, "fail")])
def test_lost_signs_of_formulas_fail_a_page_only_when_they_are_much_of_it(formulas, expected):
    pen = Pen(says=lambda c: in_private_use(c) if c in "=+×<>÷±%" else c)
    document = pen.write(PROSE + "\nrate=a+b×c÷d±e%<f>g" * formulas)
    assert check(document).verdict == expected


def test_lost_decimal_points_fail_a_table():
    assert verdict({".": "\uf02e"}, PROSE + "\n12.50 31.75 40.25 18.10 27.95" * 6) == "fail"


def test_lost_chinese_punctuation_loses_no_words():
    pen = Pen("cjk", {"，": "\ue78d", "。": "\ue78e"})
    assert check(pen.write(f"{CHINESE}\n" * 3)).verdict == "warn"


def numbered(says, size, left):
    """Lines of prose, each with a digit from a font of its own, at `left` or else at its end."""
    text = Pen()
    digits = Pen("helv", says, text.document)
    for row, line in enumerate(lines_of(PROSE, 40)[:6]):
        start = 86 + 11 * text.width(line) if left is None else left
        label = digits.shifted(str(row + 1), size, 11 - size)
        if left is not None:
            digits.line(label, row, start)
        text.line(text.show(line), row, 86)
        if left is None:
            digits.line(label, row, start)
    return text.write(PROSE, row=8)


@pytest.mark.parametrize("says", [in_private_use, lambda digit: chr(ord(digit) + 64)])
@pytest.mark.parametrize(
    ("size", "left", "fails"),
    [(11, 78, False), (11, 50, False), (7, None, False), (11, None, True)],
)
def test_labels_of_lists_and_notes_are_not_the_numbers_of_a_page(says, size, left, fails):
    assert (check(numbered(says, size, left)).verdict == "fail") == fails


def test_labels_that_copy_as_other_digits_fail():
    assert check(numbered(lambda digit: str(int(digit) + 2), 11, 78)).verdict == "fail"


def test_spaces_that_copy_as_a_sign_for_a_space_lose_no_words():
    assert verdict({" ": "␣"}) == "warn"
