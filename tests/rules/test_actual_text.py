import pytest
from support import check, findings

from synthetic_samples.lettering import Pen, with_actual_text
from synthetic_samples.recipes.actual_text_conflict import replaced
from synthetic_samples.typeset import PROSE


@pytest.mark.parametrize(
    ("shown", "actual", "verdict"),
    [
        ("Pay 100 crowns", "Pay 1000 crowns", "fail"),
        ("Pay 12", "Pay 21", "fail"),
        ("It is -5 today", "It is 5 today", "fail"),
        ("Dogs may come aboard with us", "Cats must stay ashore at home", "fail"),
        ("Dogs may come aboard with us", "Dogs may not come aboard with us", "warn"),
        ("allowed", "forbidden", "warn"),
    ],
)
def test_changed_words_and_numbers_are_reported_with_both_readings(shown, actual, verdict):
    report = check(replaced(shown, actual))
    (finding,) = findings(report, "actual-text-conflict")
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
        ("harbour", "harbour", lambda c: chr(ord(c) + 3)),
        ("harbour", "harbour", lambda c: None if c == "r" else c),
    ],
)
def test_a_repair_is_honoured(shown, actual, says):
    report = check(replaced(shown, actual, says))
    assert report.verdict == "pass"
    assert not findings(report, "actual-text-conflict")


def test_a_long_span_is_weighed_by_the_words_that_it_changes():
    line = PROSE[:78]
    assert check(replaced(line, line.replace("seven", "eight"))).verdict == "warn"


def test_spaces_alone_make_no_other_number():
    assert check(replaced("March 12, 2017 and 3 -4", "March 12,2017 and 3-4")).verdict == "pass"


@pytest.mark.parametrize("junk", ["\ue000", "q"])
def test_junk_over_a_shaped_script_is_a_conflict(junk):
    pen = Pen("devanagari")
    pen.line(with_actual_text(pen.show("कमल नगर तक सब बस मगर जल"), junk * 20))
    assert findings(check(pen.document), "actual-text-conflict")[0].severity == "error"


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
