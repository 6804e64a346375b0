import pytest
from support import check, findings

from synthetic_samples.lettering import HEBREW, Pen, from_the_left, lines_of, with_actual_text
from synthetic_samples.recipes.actual_text_conflict import replaced
from synthetic_samples.stories import story
from synthetic_samples.typeset import PROSE
from textlayer import Settings
from textlayer.config.profiles import Profile

LEGAL = Settings(profile=Profile.LEGAL)


@pytest.mark.parametrize(
    ("shown", "actual", "verdict"),
    [
        ("Pay 100 crowns", "Pay 1000 crowns", "fail"),
        ("Pay 12", "Pay 21", "fail"),
        ("It is -5 today", "It is 5 today", "fail"),
        ("Dogs may come aboard with us", "Cats must stay ashore at home", "fail"),
        ("Dogs may come aboard with us", "Dogs may not come aboard with us", "fail"),
        ("Dogs may not come aboard", "Dogs may come aboard", "fail"),
        ("liable", "not liable", "fail"),
        ("allowed", "forbidden", "fail"),
        ("can", "cannot", "fail"),
        ("Buyer pays Seller", "Seller pays Buyer", "fail"),
        ("Pay $500", "Pay £500", "fail"),
        ("£5 or £6", "$5 or $6", "fail"),
        ("up 5%", "up 5", "fail"),
        ("at most < 5", "at most > 5", "fail"),
        ("the angle α here", "the angle \uf061 here", "warn"),
        ("Dr.", "Doctor", "warn"),
        ("WHO", "World Health Organization", "warn"),
        ("€", "euro", "warn"),
    ],
)
def test_changed_words_and_numbers_are_reported_with_both_readings(shown, actual, verdict):
    report = check(replaced(shown, actual))
    finding = findings(report, "actual-text-conflict")[0]
    assert (report.verdict, finding.sample, finding.shows) == (verdict, actual, shown)


@pytest.mark.parametrize(
    ("shown", "actual", "says"),
    [
        ("oﬃce", "office", None),
        ("STRASSE", "Straße", None),
        ("pas-sengers", "passengers", None),
        ("cafe´", "café", None),
        ("10 000", "10000", None),
        ("•", "bullet", None),
        ("x2", "$x^2$", None),
        ("o", "•", None),
        ("Ill", "Ill", {"I": "l"}),
        ("ﬁrst", "first", {"ﬁ": "f"}),
        ("harbour", "harbour", lambda c: chr(ord(c) + 3)),
        ("harbour", "harbour", lambda c: None if c == "r" else c),
    ],
)
def test_a_repair_is_honoured(shown, actual, says):
    report = check(replaced(shown, actual, says))
    assert report.verdict == "pass"
    assert not findings(report, "actual-text-conflict")


def in_a_line(before, shown, actual, after, says=None):
    pen = Pen("helv", says, Pen().write(PROSE))
    span = with_actual_text(pen.show(shown), actual)
    return pen.line(f"{pen.show(before)} {span} {pen.show(after)}", row=8)


@pytest.mark.parametrize(
    ("parts", "sample", "marked"),
    [
        (("It is ", "not ", "", "free."), "It is free.", " "),
        (("It is", " ", " not ", "free."), "It is not free.", "not "),
        (("Pay ", "$", "£", "500."), "Pay £500.", "£"),
        (("Pay ", "500", "", " crowns."), "Pay crowns.", " "),
    ],
)
def test_one_word_or_sign_in_a_line_fails_it(parts, sample, marked):
    (finding,) = findings(check(in_a_line(*parts)), "actual-text-conflict")
    assert (finding.severity, finding.sample) == ("error", sample)
    assert finding.shows == parts[0] + parts[1] + parts[3]
    assert [sample[start:stop] for start, stop in finding.marks] == [marked]


def test_a_long_span_is_quoted_where_it_differs():
    line = PROSE[:78]
    (finding,) = findings(
        check(replaced(line, line.replace("ferry", "train"))), "actual-text-conflict"
    )
    assert finding.sample.replace("train", "ferry") == finding.shows
    assert [finding.sample[start:stop] for start, stop in finding.marks] == ["train"]


@pytest.mark.parametrize(
    ("parts", "says", "sample"),
    [
        (("Pay ", "7", "7", "50."), {"7": "\ue077"}, "Pay \ue07750."),
        (("Pay ", "7", "7", "50."), {"7": "1"}, "Pay 150."),
        (("Pay 12", ".", ".", "50"), {".": " "}, "Pay 12 50"),
    ],
)
def test_digits_and_stops_that_need_actual_text_warn(parts, says, sample):
    document = in_a_line(*parts, says)
    report = check(document)
    (finding,) = findings(report, "extractor-dependent")
    assert (report.verdict, finding.blame, finding.sample) == ("warn", "extractor", sample)
    assert finding.shows == parts[0] + parts[1] + parts[3]
    assert check(document, settings=LEGAL).verdict == "fail"


def test_a_repaired_ligature_stays_a_note_even_in_a_contract():
    report = check(in_a_line("The ", "ﬁ", "fi", "rst of 3.", {"ﬁ": None}), settings=LEGAL)
    assert report.verdict == "pass"
    assert findings(report, "extractor-dependent")[0].severity == "info"


def test_a_word_that_is_split_across_lines_may_sit_on_its_first_half():
    pen = Pen()
    pen.line(
        f"{pen.show('All our')} {with_actual_text(pen.show(' pas'), ' passengers')} {pen.show('-')}"
    )
    pen.line(f"{with_actual_text(pen.show('sengers'), '')} {pen.show(' must queue.')}", row=1)
    assert check(pen.document).verdict == "pass"


@pytest.mark.parametrize(
    ("label", "said", "verdict"),
    [("y", "y", "pass"), ("12.", "12.", "pass"), ("12.", "No", "fail")],
)
def test_a_space_before_a_list_item_may_give_its_label(label, said, verdict):
    assert check(in_a_line("", " ", said, f"{label} dogs aboard")).verdict == verdict


def test_one_changed_word_among_thousands_fails():
    pen = Pen()
    lines = [story(seed, 1) for seed in range(100)]
    drawn = " ".join(f"{pen.shifted(line, 5, 0)} 0 -6 Td" for line in lines)
    pen.line(with_actual_text(drawn, " ".join([*lines[:70], "Never", *lines[70:]])))
    (finding,) = findings(check(pen.document), "actual-text-conflict")
    assert (finding.severity, finding.sample[:5]) == ("error", "Never")


@pytest.mark.parametrize("said", ["חייב", "לא מותר"])
def test_a_swapped_or_added_hebrew_word_fails(said):
    pen = Pen("hebrew")
    pen.line(with_actual_text(pen.show("מותר"[::-1]), said))
    assert findings(check(pen.document), "actual-text-conflict")[0].severity == "error"


def test_spaces_alone_make_no_other_number():
    assert check(replaced("March 12, 2017 and 3 -4", "March 12,2017 and 3-4")).verdict == "pass"


@pytest.mark.parametrize("junk", ["\ue000", "q"])
def test_junk_over_a_shaped_script_is_a_conflict(junk):
    pen = Pen("devanagari")
    pen.line(with_actual_text(pen.show("कमल नगर तक सब बस मगर जल"), junk * 20))
    assert findings(check(pen.document), "actual-text-conflict")[0].severity == "error"


@pytest.mark.parametrize(
    ("font", "shown", "word", "other"),
    [
        ("devanagari", "कमल नगर तक सब बस मगर जल वतन", "वतन", "शहद"),
        ("hebrew", "משרד הנמל נפתח בשבע בבוקר בימים רגילים", "בשבע", "לפנות"),
    ],
)
def test_one_word_of_a_long_span_in_a_shaped_script(font, shown, word, other):
    def found(said):
        pen = Pen(font)
        drawn = shown[::-1] if font == "hebrew" else shown
        pen.line(with_actual_text(pen.show(drawn), said))
        return [f.severity for f in findings(check(pen.document), "actual-text-conflict")]

    assert found(shown.replace(word, other)) == found(shown.replace(f" {word}", "")) == ["error"]
    assert found(shown) == []


def test_a_word_may_sit_on_its_first_letter():
    pen = Pen()
    pen.write(PROSE, row=1)
    pen.line(with_actual_text(pen.show("T"), "The") + " " + with_actual_text(pen.show("he"), ""))
    assert not findings(check(pen.document), "actual-text-conflict")


def test_a_blanked_shadow_loses_nothing():
    pen = Pen()
    pen.write(PROSE[:60])
    pen.line(with_actual_text(pen.show(PROSE[:60]), ""), left=72.4)
    assert check(pen.document).verdict == "pass"


def test_a_blanked_line_number_is_noted_and_a_blanked_page_fails():
    assert check(replaced("17", "")).verdict == "pass"
    pen = Pen()
    pen.line(with_actual_text(pen.show(PROSE[:70]), ""))
    pen.write(PROSE[70:140], row=1)
    assert findings(check(pen.document), "actual-text-conflict")[0].severity == "error"


def echoed(says):
    """As Office writes it: each line has an ActualText that repeats what its glyphs say."""
    pen = Pen(says=says)
    for row, line in enumerate(lines_of(PROSE)):
        pen.line(with_actual_text(pen.show(line), "".join(map(says, line))), row)
    return pen.document


def test_glyphs_are_verified_under_an_actual_text_that_repeats_them():
    (page,) = check(echoed(str)).pages
    assert (page.verdict, page.verified_share) == ("pass", 1)


def test_an_actual_text_that_repeats_a_wrong_map_repairs_nothing():
    report = check(echoed(lambda c: chr(ord(c) + 1) if "a" <= c < "z" else c))
    assert report.verdict == "fail"
    assert findings(report, "wrong-characters")


def test_a_sign_is_drawn_as_its_partner_in_right_to_left_text():
    pen = Pen("helv", document=Pen("hebrew").write(from_the_left(HEBREW)))
    pen.line(with_actual_text(pen.show(">"), "<"), row=1, left=60)
    assert not findings(check(pen.document), "actual-text-conflict")
    assert check(replaced(">", "<")).verdict == "fail"
