"""Faults of encoding: mojibake, legacy fonts, ligatures, accents, radicals and hyphens."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import check, findings, sample

import textlayer
from synthetic_samples.lettering import CHINESE, LIGATURES, RUSSIAN, Pen, as_letters, misread
from synthetic_samples.typeset import PROSE

POLISH = "Biuro portu było małe, a żółty prom odpływał późno, gdyż mgła wciąż leżała nad rzeką."
GREEK = "Το γραφείο του λιμανιού ανοίγει στις επτά και το πρώτο πλοίο φεύγει αργότερα."
FRENCH = "Le départ a été décalé à cause de la tempête, et l’été dernier fut déjà pénible."
VIETNAMESE_IN_VNI = (
    "Ngöôøi ta noùi raèng chuyeán phaø ñaàu tieân cuûa ngaøy ñöôïc môû cho moïi ngöôøi"
)


def rules_of(report):
    return {finding.rule for page in report.pages for finding in page.findings}


@pytest.mark.parametrize(
    ("text", "actual", "declared"),
    [
        (RUSSIAN, "cp1251", "cp1252"),
        (RUSSIAN.upper(), "cp1251", "cp1252"),
        (RUSSIAN, "koi8_r", "cp1252"),
        (RUSSIAN, "cp1251", "mac_roman"),
        (GREEK, "cp1253", "cp1252"),
        (POLISH, "cp1250", "cp1252"),
        (RUSSIAN, "utf-8", "cp1252"),
        (FRENCH, "utf-8", "cp1252"),
        (CHINESE, "gbk", "cp1252"),
        ("港の事務所は七時に開きます。最初の船はその十五分後に出ます。", "cp932", "cp1252"),
        ("항구 사무소는 일곱 시에 문을 열고 첫 배는 십오 분 뒤에 떠난다", "euc_kr", "cp1252"),
    ],
)
def test_mojibake_names_the_real_encoding_and_shows_the_text(text, actual, declared):
    font = "cjk" if max(text) > "\u3000" else "tiro"
    report = check(Pen(font, misread(actual, declared)).write(text))
    (finding,) = findings(report, "mojibake")
    assert report.verdict == "fail"
    assert f"in {actual} is read as {declared}" in finding.message
    assert finding.shows[2:8] in text
    assert report.pages[0].action == "review"


def test_mojibake_in_a_standard_font():
    pen = Pen()
    said = RUSSIAN[:70].encode("cp1251").decode("cp1252")
    pen.document[0].insert_text((72, 72), said, fontname="helv")
    assert findings(check(pen.document), "mojibake")[0].shows.startswith("Контора порта")


@pytest.mark.parametrize(
    "text",
    [
        FRENCH,
        POLISH,
        "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏ",
        "Jäääär on töö öö, ja kõueööaimdus jääb üle.",
        "¿Cuántos m³ caben? ¡Más de 5 m³/día, señor, y 3 dm³ por niño!",
    ],
)
def test_accented_text_is_no_mojibake(text):
    assert not findings(check(Pen().write(text)), "mojibake")


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("KrutiDev010", "Hkkjr ljdkj", "Kruti Dev"),
        ("Preeti", "g]kfn ;/sf/", "Preeti"),
        ("SutonnyMJ", "evsjv‡`k miKvi", "Bijoy"),
        ("F1", "Hkkjr ,d fo'kky ns'k gS vkSj ;gka ds yksxksa dk dke [ksrh gS", "Kruti Dev"),
        ("F1", VIETNAMESE_IN_VNI, "VNI"),
    ],
)
def test_legacy_font_is_known_by_its_name_or_its_words(name, text, encoding):
    pen = Pen()
    pen.write(text)
    report = check(pen.renamed(name))
    assert encoding in findings(report, "legacy-font")[0].message
    assert report.verdict == "fail"


@pytest.mark.parametrize("name", ["Preeti", "VNI-Times", "Zawgyi-One"])
def test_english_in_a_font_with_a_legacy_name_passes(name):
    pen = Pen()
    pen.write(PROSE)
    assert check(pen.renamed(name)).verdict == "pass"


def test_zawgyi_is_told_from_unicode_burmese():
    zawgyi = Pen("myanmar").write("ေက်းဇူး တင္ပါတယ္ ေနေကာင္းလား ျမန္မာ")
    unicode = Pen("myanmar").write("ကျေးဇူး တင်ပါတယ် နေကောင်းလား မြန်မာ")
    assert findings(check(zawgyi), "legacy-font")
    assert not findings(check(unicode), "legacy-font")


@pytest.mark.parametrize(
    "says",
    [
        dict.fromkeys("ﬀﬁﬂﬃ"),
        dict.fromkeys("ﬀﬁﬂﬃ", "\0"),
        dict.fromkeys("ﬀﬁﬂﬃ", " "),
        dict.fromkeys("ﬀﬁﬂﬃ", "f"),
        dict(zip("ﬀﬁﬂﬃ", "\ue000\ue001\ue002\ue003", strict=True)),
        dict(zip("ﬀﬁﬂﬃ", "\x1b\x1c\x1d\x1e", strict=True)),
        {"ﬀ": "ff", "ﬁ": ":", "ﬂ": "fl", "ﬃ": "ffi"},
    ],
    ids=["unmapped", "nul", "space", "one letter", "private use", "controls", "sign"],
)
def test_a_page_that_loses_only_ligatures_warns(says):
    report = check(Pen(says=says).write(LIGATURES))
    assert report.verdict == "warn"
    assert rules_of(report) <= {"lost-ligatures", "low-printable-ratio"}
    assert "fi" in findings(report, "lost-ligatures")[0].message


@given(st.sampled_from("abcdehklnopu"), st.sampled_from(["tiro", "helv"]))
def test_a_lost_letter_is_no_ligature(letter, font):
    report = check(Pen(font, {letter: None}).write(PROSE))
    assert not findings(report, "lost-ligatures")
    assert findings(report, "unmapped-characters")


def test_lost_letters_still_fail_beside_lost_ligatures():
    assert check(Pen(says=dict.fromkeys("ﬁﬂe")).write(LIGATURES)).verdict == "fail"


@pytest.mark.parametrize("font", ["tiro", "helv", "cour"])
def test_code_and_addresses_hold_no_ligatures(font):
    text = "getName setName lastName nodeType getOn isOn a_ve no_ce me@cs.example.org cs.edu"
    assert check(Pen(font, as_letters).write(f"{text}\n{PROSE}")).verdict == "pass"


def test_a_hat_on_a_variable_is_no_detached_accent():
    pen = Pen()
    hat = ("ˆ", -(pen.width("ˆ") + pen.width("x")) / 2)
    pen.line(pen.show("2 ", *hat, "x + 3 ", *hat, "y = 5 ", *hat, "z"))
    assert not findings(check(pen.document), "detached-accents")


@pytest.mark.parametrize(("lines", "severity"), [(1, "info"), (3, "warning")])
def test_an_accent_drawn_after_its_letter_is_detached_too(lines, severity):
    pen = Pen()
    for row in range(lines):
        pen.line(pen.show("The harbour cafe", -0.39, "´", 0.06, " opens at seven."), row)
    assert findings(check(pen.document), "detached-accents")[0].severity == severity


def test_radicals_only_warn_since_the_text_still_reads():
    assert textlayer.check(sample("cjk-radicals")).verdict == "warn"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("The balance is -120 crowns.", "fail"),
        ("A well-known, so-called half-day fare since 2019-05-01.", "warn"),
        ("One well-known fare.", "pass"),
    ],
)
def test_a_soft_hyphen_fails_only_as_a_minus_sign(text, verdict):
    assert check(Pen(says={"-": "\xad"}).write(f"{text}\n{PROSE}")).verdict == verdict


def test_a_decimal_point_that_copies_as_a_space_fails():
    report = check(Pen(says={".": " "}).write(f"{PROSE} A map costs 2.50 crowns"))
    assert findings(report, "characters-as-spaces")[0].severity == "error"


COMMON = "The staﬀ oﬀer a diﬀerent eﬀort."


@pytest.mark.parametrize(
    ("says", "text", "found"),
    [
        ({"ﬀ": None}, f"{PROSE} {COMMON}", True),
        ({"ﬀ": None}, f"{PROSE} The gaﬀ and the luﬀ bluﬀ.", False),
        ({"ﬀ": None}, f"{PROSE} The staﬀ oﬀer a gaﬀ and a luﬀ.", True),
        ({"ﬀ": None}, "The staﬀ oﬀer a gaﬀ and a luﬀ.", False),
        ({"ﬀ": " "}, f"{PROSE} {COMMON}", True),
        ({"ﬀ": "f"}, f"{PROSE} {COMMON}", True),
        ({"ﬀ": "f"}, "The staﬀ oﬀer us a boat.", True),
        ({"ﬀ": "@"}, COMMON, True),
        ({"ﬀ": "@"}, f"{COMMON} The office shuts.", False),
        ({"ﬀ": "@"}, "We oﬀer you a boat, and oﬀer it.", False),
        ({"ﬀ": "W"}, f"{COMMON} They suﬀer.", True),
        ({"ﬀ": "W"}, "We oﬀer a diﬀerent boat.", False),
    ],
    ids=[
        "nothing",
        "nothing, in unknown words",
        "rare, in half known words",
        "frequent, in half known words",
        "space",
        "letter that another glyph says too",
        "letter alone",
        "sign",
        "sign, where the page spells the ligature out",
        "sign, in one word",
        "capital",
        "capital, in two words",
    ],
)
def test_what_it_takes_to_name_a_ligature(says, text, found):
    assert bool(findings(check(Pen(says=says).write(text)), "lost-ligatures")) == found


def test_a_wide_blank_and_a_wide_letter_are_no_ligatures():
    assert not findings(
        check(Pen("cjk", {"\u2002": " "}).write("The sta\u2002 o\u2002er us a di\u2002erent boat")),
        "lost-ligatures",
    )
    wide = Pen(says={"ﬀ": "t", "t": "tt"}).write("We buy a leﬀer, a boﬀle and buﬀer at dawn")
    assert not findings(check(wide), "lost-ligatures")


def test_a_micro_sign_that_copies_as_a_space_fails():
    report = check(Pen(says={"μ": " "}).write(f"{PROSE} Take 50 μg a day."))
    assert findings(report, "characters-as-spaces")[0].severity == "error"


@pytest.mark.parametrize(
    ("says", "rule"), [(" ", "characters-as-spaces"), (None, "unmapped-characters")]
)
def test_a_few_lost_letters_fail_if_they_spoil_a_tenth_of_the_words(says, rule):
    (finding,) = findings(check(Pen(says={"d": says}).write(PROSE)), rule)
    assert (finding.severity, finding.share < 0.05) == ("error", True)


def old_style(character):
    return chr(0xF730 + int(character)) if character.isdecimal() else character


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("The fares for bicycles are in section 4 of the tariff.", "warn"),
        ("4 Passengers with bicycles should queue by the gate.", "pass"),
        ("4", "pass"),
    ],
)
def test_a_lost_number_warns_inside_a_sentence(line, verdict):
    pen = Pen("helv", old_style, Pen().write(PROSE))
    assert check(pen.write(line, row=9)).verdict == verdict


@pytest.mark.parametrize("text", ["Ask for page=one&end=two&extra.", "2there is no ferry."])
def test_a_sign_or_a_digit_is_no_lost_ligature(text):
    document = Pen(says={"2": "\uf732"}).write(f"The harbour opens early on weekdays.\n{text}")
    assert not findings(check(document), "lost-ligatures")


def test_accented_letters_in_a_font_of_their_own_are_no_mojibake():
    plain = Pen(says={" ": "\xa0"})
    accented = Pen("tibo", document=plain.document)
    for row, line in enumerate(["Další zprávy hlásí nový přítel", "Písmo dává jiné známé dílo"]):
        left = 72
        for letter in line:
            pen = plain if letter.isascii() else accented
            pen.line(pen.show(letter), row, left)
            left += 11 * pen.width(letter)
    assert check(plain.document).verdict == "pass"


def test_ligatures_that_copy_as_ideographs():
    says = {"ﬁ": "昀椀", "ﬂ": "昀氀", "ﬀ": "昀昀", "ﬃ": "昀케"}
    document = Pen(says=says).write(f"{PROSE} The ﬁrst ferry leaves the oﬃce at six.")
    (finding,) = findings(check(document), "wrong-characters")
    assert finding.severity == "warning"
    assert {glyph.says for glyph in finding.wrong_glyphs} == {"昀椀", "昀케"}
