from dataclasses import dataclass

import pytest
from support import sample

import textlayer
from textlayer import Report, Verdict
from textlayer.model.no_content import SAFE_FIELDS, without_content


def test_verdicts_and_places_stay_while_text_and_names_go():
    report = textlayer.check(sample("unmapped-characters"))
    stripped = without_content(report)
    before, after = report.pages[1].findings[0], stripped.pages[1].findings[0]
    assert (after.rule, after.message, after.boxes) == (before.rule, before.message, before.boxes)
    assert before.sample
    assert (after.sample, after.font) == (None, f"font {before.font_id}")
    assert report.fonts[0].name not in repr(stripped)
    assert (stripped.verdict, stripped.density) == (report.verdict, report.density)
    assert without_content(stripped) == stripped


def test_a_new_field_is_left_out_until_it_is_declared(monkeypatch):
    @dataclass(frozen=True)
    class Later:
        number: int
        title: str
        subject: str | None = None

    monkeypatch.setitem(SAFE_FIELDS, "Later", {"number"})
    assert without_content(Later(3, "secret", "secret")) == Later(3, "")


@pytest.mark.parametrize(
    ("error", "kept"),
    [
        ("page 2: internal error (KeyError: 'a\nsecret')", "page 2: internal error"),
        ("cannot find the font: 'secret'", "cannot find the font"),
        ("the file's last page is 3", "the file's last page is 3"),
    ],
)
def test_an_error_loses_what_it_quotes(error, kept):
    assert without_content(Report("a.pdf", Verdict.ERROR, error)).error == kept
